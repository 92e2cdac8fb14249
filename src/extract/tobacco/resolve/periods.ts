import { factsOf, type Fact, type FactOf } from '../facts.ts';
import type { Point } from './timeline.ts';

type Rate = FactOf<'rate'>;

/** A stretch of life at one rate, with whatever its own clause says of its length. */
export interface Period {
  readonly rate: Rate;
  readonly duration?: FactOf<'duration'> | undefined;
  readonly start?: Point | undefined;
  readonly end?: Point | undefined;
}

export const MOST_PERIODS = 20;

/**
 * A time belongs to the nearest rate before it in its clause, else to the first after.
 * Among several rates, a clause that holds only a time ("1990-2000:") heads the next.
 */
function toPeriods(facts: readonly Fact[]): Period[] {
  const owned = new Map<Rate, Fact[]>();
  const hasSeveral = factsOf(facts, 'rate').length > 1;
  const withStatus = new Set(factsOf(facts, 'status').map(({ clause }) => clause));
  let [rate, waiting]: [Rate | undefined, Fact[]] = [undefined, []];
  for (const fact of facts) {
    if (fact.kind === 'rate') {
      const heads = ({ kind, clause, sentence }: Fact): boolean =>
        clause === fact.clause ||
        (hasSeveral && kind === 'relapse') ||
        (hasSeveral && sentence === fact.sentence && !withStatus.has(clause));
      rate = fact as Rate;
      owned.set(fact as Rate, waiting.filter(heads));
      waiting = [];
    } else if (rate && (rate.clause === fact.clause || ('tied' in fact && fact.tied)))
      owned.get(rate)?.push(fact);
    else waiting.push(fact);
  }
  return [...owned].map(([rate, own]) => ({
    rate,
    duration: factsOf(own, 'duration')[0],
    start: factsOf(own, 'start', 'change', 'relapse')[0],
    end: factsOf(own, 'end')[0],
  }));
}

function hasTime({ duration, start, end }: Period): boolean {
  return Boolean(duration ?? start ?? end);
}

function restates(period: Period, earlier: Period): boolean {
  if (period.rate.amount.value !== earlier.rate.amount.value) return false;
  if (!hasTime(period) || !hasTime(earlier)) return true;
  const { duration } = period;
  return (
    duration !== undefined &&
    !duration.further &&
    duration.amount.value === earlier.duration?.amount.value
  );
}

/** A note often repeats itself, so periods are added up only within the first passage to time one. */
export function distinctPeriods(facts: readonly Fact[]): Period[] {
  const all = toPeriods(facts).slice(0, MOST_PERIODS);
  const passage = all.find(hasTime)?.rate.passage;
  const periods: Period[] = [];
  for (const period of all) {
    const twin = periods.findIndex((earlier) => restates(period, earlier));
    if (twin >= 0 && hasTime(period)) periods[twin] = period;
    else if (twin < 0 && (period.rate.passage === passage || !hasTime(period)))
      periods.push(period);
  }
  return periods;
}
