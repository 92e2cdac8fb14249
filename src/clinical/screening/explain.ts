import { formatNumber } from '../wording.ts';
import {
  describeConflict,
  describePackYears,
  describeSmoking,
  type Account,
} from '../smoking/describe.ts';
import type { Verdict } from './criteria.ts';
import type { MissingFact, Screening } from './decision.ts';
import type { Exclusion } from './exclusions.ts';
import type { Guideline } from './guidelines.ts';

/** One line of the decision, in plain text. Only its citations hold words from the chart. */
export interface Explanation extends Account {
  readonly label: string;
  /** Absent for a line that informs and does not decide. */
  readonly verdict?: Verdict;
}

export const MISSING_FACTS: Readonly<Record<MissingFact, string>> = {
  'smoking-status': 'smoking status',
  'pack-years': 'pack-years',
  'quit-date': 'last date of smoking',
  'birth-date': 'date of birth',
  review: 'a check of an unclear note',
};

export function describeRule({ minAge, maxAge, minPackYears, maxYearsQuit }: Guideline): string {
  const recency = maxYearsQuit
    ? `smoked less than ${maxYearsQuit} years ago`
    : 'however long ago the smoking ended';
  return `age ${minAge}–${maxAge}, ${formatNumber(minPackYears)} or more pack-years, ${recency}`;
}

export function describeExclusion(exclusion: Exclusion, screening: Screening): string {
  const { age, guideline, lastCt } = screening;
  const descriptions: Record<Exclusion, string> = {
    deceased: 'the patient has died',
    'too-young': `age ${age} is under ${guideline.minAge}`,
    'too-old': `age ${age} is over ${guideline.maxAge}`,
    hospice: 'in hospice care',
    'lung-cancer': 'lung cancer is diagnosed',
    'on-order': 'a screening CT is already on order',
    'recent-ct': `had a chest CT on ${lastCt}`,
  };
  return descriptions[exclusion];
}

/** The criteria in order, then the other exclusions and the conflicts. */
export function explainScreening(screening: Screening): Explanation[] {
  const { criteria, history, exclusions } = screening;
  const hasSmoked = criteria.everSmoked === 'met';
  const others = exclusions.filter((each) => !['too-young', 'too-old', 'recent-ct'].includes(each));
  return [
    explainAge(screening),
    {
      label: 'Smoking',
      verdict: hasSmoked ? criteria.recency : criteria.everSmoked,
      ...describeSmoking(history),
    },
    ...(hasSmoked
      ? [{ label: 'Pack-years', verdict: criteria.packYears, ...describePackYears(history) }]
      : []),
    explainLastCt(screening),
    ...others.map((exclusion): Explanation => {
      const text = describeExclusion(exclusion, screening);
      return { label: 'Exclusion', verdict: 'not-met', text, citations: [] };
    }),
    ...history.conflicts.map((conflict) => ({ label: 'Conflict', ...describeConflict(conflict) })),
  ];
}

function explainAge({ age, exclusions }: Screening): Explanation {
  const label = 'Age';
  if (age === undefined) {
    return { label, verdict: 'unknown', text: 'no date of birth on record', citations: [] };
  }
  const isOutside = exclusions.includes('too-young') || exclusions.includes('too-old');
  return { label, verdict: isOutside ? 'not-met' : 'met', text: String(age), citations: [] };
}

function explainLastCt({ lastCt, nextDue, exclusions }: Screening): Explanation {
  const line = { label: 'Last chest CT', citations: [] };
  if (!exclusions.includes('recent-ct')) return { ...line, text: lastCt ?? 'none on record' };
  return { ...line, verdict: 'not-met', text: `${lastCt}; the next is due on ${nextDue}` };
}
