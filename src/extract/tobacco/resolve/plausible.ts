import { isAfter, yearOf } from '../../../text/calendar.ts';
import type { Fact } from '../facts.ts';

const MOST = { total: 300, rate: 8, duration: 90, break: 70 } as const;
const EARLIEST_YEAR = 1920;

/** A form's zero means "not filled in" or "not now", and is no history. */
function isPossible(fact: Fact): boolean {
  if ('amount' in fact) return fact.amount.value > 0 && fact.amount.value <= MOST[fact.kind];
  return !('date' in fact && fact.date && yearOf(fact.date.value) < EARLIEST_YEAR);
}

/** Drops impossible values, and turns a quit dated after the note into the plan that it is. */
export function keepPlausible(facts: readonly Fact[], today: string | undefined): readonly Fact[] {
  const isFuture = (fact: Fact): boolean =>
    today !== undefined &&
    'date' in fact &&
    fact.date !== undefined &&
    isAfter(fact.date.value, today);
  if (facts.every((fact) => isPossible(fact) && !isFuture(fact))) return facts;
  const planned = new Set(facts.filter(isFuture).map(({ clause }) => clause));
  return facts
    .filter((fact) => isPossible(fact) && !isFuture(fact))
    .map((fact) =>
      fact.kind === 'status' && fact.cue === 'quit' && planned.has(fact.clause)
        ? { ...fact, cue: 'implied' }
        : fact,
    );
}
