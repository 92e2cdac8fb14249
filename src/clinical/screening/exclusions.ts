import { addYears, ageOn, firstDay, lastDay, latestOf, type Day } from '../calendar.ts';
import type { ChartFact, PatientRecord } from '../record.ts';
import type { Guideline } from './guidelines.ts';

export type Exclusion =
  'deceased' | 'too-young' | 'too-old' | 'hospice' | 'lung-cancer' | 'on-order' | 'recent-ct';

export interface Eligibility {
  /** Absent when the chart has no date of birth. */
  readonly age?: number;
  readonly exclusions: readonly Exclusion[];
  readonly lastCt?: Day;
  /** A year after the last chest CT. */
  readonly nextDue?: Day;
  /** The days on which the passing of time alone adds or lifts an exclusion. */
  readonly turningDays: readonly Day[];
}

export function checkEligibility(
  { demographics, facts }: PatientRecord,
  guideline: Guideline,
  today: Day,
): Eligibility {
  const born = demographics?.birthDate && firstDay(demographics.birthDate);
  const age = born ? ageOn(born, today) : undefined;
  const has = (kind: ChartFact['kind']): boolean => facts.some((fact) => fact.kind === kind);
  const lastCt = lastDayOf(facts, 'chest-ct');
  const nextDue = lastCt && addYears(lastCt, 1);
  // People do leave hospice, and the chart seldom says so: a finished record counts for a year.
  const lastHospice = lastDayOf(facts, 'hospice');
  const hospiceEnds = lastHospice && addYears(lastHospice, 1);
  const isInHospice = facts.some((fact) => fact.kind === 'hospice' && (fact.ongoing || !fact.date));

  const tests: [Exclusion, boolean][] = [
    ['deceased', demographics?.deceased === true],
    ['too-young', age !== undefined && age < guideline.minAge],
    ['too-old', age !== undefined && age > guideline.maxAge],
    ['hospice', isInHospice || today < (hospiceEnds ?? '')],
    ['lung-cancer', has('lung-cancer')],
    ['on-order', has('screening-order')],
    ['recent-ct', today < (nextDue ?? '')],
  ];
  const birthdays = born
    ? [addYears(born, guideline.minAge), addYears(born, guideline.maxAge + 1)]
    : [];
  return {
    age,
    exclusions: tests.filter(([, applies]) => applies).map(([exclusion]) => exclusion),
    lastCt,
    nextDue,
    turningDays: [...birthdays, nextDue, hospiceEnds].filter((day) => day !== undefined),
  };
}

function lastDayOf(facts: readonly ChartFact[], kind: ChartFact['kind']): Day | undefined {
  return latestOf(
    facts.map((fact) => (fact.kind === kind && fact.date ? lastDay(fact.date) : undefined)),
  );
}
