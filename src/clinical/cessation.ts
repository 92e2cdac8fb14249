import { addYears, type Day } from './calendar.ts';
import type { Screening } from './screening/decision.ts';

/** A record of smoking older than this is a reason to ask, not to call the patient a smoker. */
const MAX_RECORD_AGE_YEARS = 5;

export function needsCessationOffer({ history, exclusions }: Screening, today: Day): boolean {
  if (history.status !== 'current') return false;
  if (exclusions.includes('deceased') || exclusions.includes('hospice')) return false;
  return addYears(history.statusFrom?.day ?? today, MAX_RECORD_AGE_YEARS) > today;
}
