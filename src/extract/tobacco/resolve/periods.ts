import { factsOf, factsOfAny, firstOf, type Fact, type FactOf } from '../facts.ts';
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
  const owners: { readonly rate: Rate; readonly own: Fact[] }[] = [];
  const hasSeveral = factsOf(facts, 'rate').length > 1;
  const withStatus = hasSeveral && new Set(factsOf(facts, 'status').map(({ clause }) => clause));
  let waiting: Fact[] = [];
  for (const fact of facts) {
    const owner = owners.at(-1);
    if (fact.kind === 'rate') {
      const heads = ({ kind, clause, sentence }: Fact): boolean =>
        clause === fact.clause ||
        (hasSeveral && kind === 'relapse') ||
        (withStatus && sentence === fact.sentence && !withStatus.has(clause));
      owners.push({ rate: fact, own: waiting.filter(heads) });
      waiting = [];
    } else if (owner && (owner.rate.clause === fact.clause || ('tied' in fact && fact.tied)))
      owner.own.push(fact);
    else waiting.push(fact);
  }
  return owners.map(({ rate, own }) => ({
    rate,
    duration: firstOf(own, 'duration'),
    start: factsOfAny(own, ['start', 'change', 'relapse'])[0],
    end: firstOf(own, 'end'),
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
