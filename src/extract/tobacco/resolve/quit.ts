import { isAfter, yearOf } from '../../../text/calendar.ts';
import { flagForReview, toFinding } from '../../finding.ts';
import { factsOf, type Fact, type FactOf } from '../facts.ts';
import type { DateFinding } from '../findings.ts';

type Quit = FactOf<'quit' | 'end'>;

const TWO_DATES = 'The note gives different quit dates.';

/** The times of the last quit: those after any relapse or, failing them, the end of the last period. */
export function finalQuits(facts: readonly Fact[]): Quit[] {
  if (!facts.some(({ kind }) => kind === 'quit' || kind === 'end')) return [];
  const placed = (quit: Quit): boolean => Boolean(quit.date ?? quit.age);
  const relapse = factsOf(facts, 'status').findLast(({ cue }) => cue === 'relapse');
  const resumed = factsOf(facts, 'relapse').findLast(({ date }) => date)?.date;
  const isFinal = (quit: Quit): boolean =>
    !relapse ||
    quit.passage !== relapse.passage ||
    quit.span.start > relapse.span.start ||
    (quit.date !== undefined && resumed !== undefined && isAfter(quit.date.value, resumed.value));
  let isBreak: ((quit: Quit) => boolean) | undefined;
  const liesBetweenRates = (quit: Quit): boolean => (isBreak ??= betweenRates(facts))(quit);
  const quits = factsOf(facts, 'quit').filter(
    (quit) => placed(quit) && isFinal(quit) && !(quit.lasted && liesBetweenRates(quit)),
  );
  if (quits.length > 0) return quits;
  const end = factsOf(facts, 'end').findLast(placed);
  return end && isFinal(end) && !liesBetweenRates(end) ? [end] : [];
}

/** A stop with a rate on either side of it in its passage is a break. */
function betweenRates(facts: readonly Fact[]): (quit: Quit) => boolean {
  const rates = factsOf(facts, 'rate').map((rate) => [rate.passage, rate] as const);
  const [firstIn, lastIn] = [new Map(rates.toReversed()), new Map(rates)];
  return ({ passage, clause, span }) =>
    (firstIn.get(passage)?.span.start ?? Infinity) < span.start &&
    (lastIn.get(passage)?.clause ?? -1) > clause;
}

function yearsApart(one: Quit, other: Quit): number {
  return Math.abs(yearOf(one.date?.value ?? '') - yearOf(other.date?.value ?? ''));
}

/** A written date beats one counted back from a note that may have been copied forward. */
export function bestDated(quits: readonly Quit[]): Quit | undefined {
  const dated = quits.filter(({ date }) => date);
  if (dated.length < 2) return dated[0];
  const sure = dated.filter(({ doubt }) => !doubt);
  const written = sure.filter(({ date }) => !date?.counted);
  const choices = [written, sure, dated].find((list) => list.length > 0) ?? [];
  return choices.reduce<Quit | undefined>((best, quit) => {
    const [value, bestValue] = [quit.date?.value ?? '', best?.date?.value ?? ''];
    const isFiner = value.startsWith(bestValue) && value.length > bestValue.length;
    return isFiner || isAfter(value, bestValue) ? quit : best;
  }, undefined);
}

export function toQuitDate(best: Quit, quits: readonly Quit[]): DateFinding | undefined {
  if (!best.date) return undefined;
  const { value, range, counted } = best.date;
  const plain = toFinding(value, counted ? 'derived' : 'stated', [best.span]);
  const finding = range ? { ...plain, range } : plain;
  if (best.doubt) return flagForReview(finding, best.doubt);
  const rival = quits.find(
    (quit) =>
      quit.passage !== best.passage &&
      quit.date &&
      !quit.date.range &&
      !range &&
      yearsApart(quit, best) > 2,
  );
  return rival
    ? flagForReview({ ...finding, evidence: [best.span, rival.span] }, TWO_DATES)
    : finding;
}
