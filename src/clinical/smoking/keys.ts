import type { FindingKey } from '../../extract/findings.ts';
import type { TobaccoFindings } from '../../extract/tobacco/findings.ts';

export const TOBACCO_KEYS: ReadonlySet<FindingKey> = new Set([
  'smokingStatus',
  'packYears',
  'packsPerDay',
  'currentPacksPerDay',
  'yearsSmoked',
  'quitDate',
  'quitAge',
  'startAge',
]);

export function isTobaccoKey(key: FindingKey): key is keyof TobaccoFindings {
  return TOBACCO_KEYS.has(key);
}
