import { addDays, addYears, type Day } from '../calendar.ts';
import type { SmokingHistory } from '../smoking/history.ts';
import type { Guideline } from './guidelines.ts';

export type Verdict = 'met' | 'not-met' | 'unknown';

export interface Criteria {
  readonly everSmoked: Verdict;
  readonly packYears: Verdict;
  /** Smoked recently enough. */
  readonly recency: Verdict;
}

/** Keeps 19.999… from a sum of fractions on the right side of 20. */
const ROUNDING = 1e-6;

export function judgeHistory(history: SmokingHistory, guideline: Guideline, today: Day): Criteria {
  const { status, packYears, lastSmoked } = history;
  const limit = guideline.minPackYears - ROUNDING;
  const isRecent = (day: Day): boolean => today < (lapseOf(day, guideline) ?? '9999');
  return {
    everSmoked: verdict(status !== undefined && status !== 'never', status === 'never'),
    packYears: verdict((packYears?.low ?? 0) >= limit, (packYears?.high ?? Infinity) < limit),
    recency: verdict(
      !guideline.maxYearsQuit || (!!lastSmoked.earliest && isRecent(lastSmoked.earliest)),
      !!lastSmoked.latest && !isRecent(lastSmoked.latest),
    ),
  };
}

/** The days on which the passing of time alone can change a verdict. */
export function turningDays(history: SmokingHistory, guideline: Guideline, today: Day): Day[] {
  const { lastSmoked, packYears } = history;
  const lapses = [lastSmoked.earliest, lastSmoked.latest].map(
    (day) => day && lapseOf(day, guideline),
  );
  const days = lapses.filter((day) => day !== undefined);
  const headroom = guideline.minPackYears - (packYears?.high ?? Infinity);
  if (!packYears?.growthPerYear || headroom <= 0) return days;
  const years = Math.min(headroom / packYears.growthPerYear, guideline.maxAge);
  return [...days, addDays(today, Math.max(1, Math.floor(years * 365)))];
}

function lapseOf(lastSmoked: Day, { maxYearsQuit }: Guideline): Day | undefined {
  return maxYearsQuit === undefined ? undefined : addYears(lastSmoked, maxYearsQuit);
}

function verdict(isShown: boolean, isRuledOut: boolean): Verdict {
  if (isShown) return 'met';
  return isRuledOut ? 'not-met' : 'unknown';
}
