import type { Day } from '../../clinical/calendar.ts';
import type { Screening } from '../../clinical/screening/decision.ts';
import { describeExclusion } from '../../clinical/screening/explain.ts';
import type { Visit } from '../../pipeline/visit/index.ts';
import type { Advice } from './card.ts';
import { listMissing, screeningDetail } from './screening.ts';

export function orderAdvice(
  screening: Screening,
  visit: Visit,
  plannedFor: Day | undefined,
): Advice | undefined {
  const failures = listFailures(screening, plannedFor);
  const isUnknown = screening.missing.length > 0 || screening.criteria.everSmoked === 'unknown';
  if (failures.length === 0 && !isUnknown) return undefined;
  return {
    topic: 'screeningCriteriaNotMet',
    summary:
      failures.length > 0
        ? `Lung screening criteria are not met: ${failures.join('; ')}`
        : `The chart does not show the lung screening criteria. Needed: ${listMissing(screening) || 'smoking status'}`,
    detail: screeningDetail(screening, visit),
    indicator: 'warning',
    guideline: screening.guideline,
  };
}

function listFailures(screening: Screening, plannedFor: Day = ''): string[] {
  const { exclusions, criteria, guideline, nextDue = '', missing } = screening;
  // Next year's scan is rightly ordered before its year is out.
  const failures = exclusions
    .filter((exclusion) => exclusion !== 'recent-ct' || plannedFor < nextDue)
    .map((exclusion) => describeExclusion(exclusion, screening));
  if (missing.includes('review')) return failures;
  if (criteria.everSmoked === 'not-met') failures.push('the chart says no smoking');
  if (criteria.packYears === 'not-met') failures.push(`under ${guideline.minPackYears} pack-years`);
  if (criteria.recency === 'not-met') {
    failures.push(`quit ${guideline.maxYearsQuit} or more years ago`);
  }
  return failures;
}
