import type { QuotedFindings } from '../quotes.ts';
import type { Source } from '../source.ts';

export const TOBACCO_MEASURES = [
  'smokingStatus',
  'packYears',
  'currentPacksPerDay',
  'yearsSmoked',
  'quitDate',
] as const;

export const PROSTATE_MEASURES = [
  'gleasonScore',
  'gradeGroup',
  'pT',
  'pN',
  'pM',
  'margin',
] as const;

export type Measure =
  (typeof TOBACCO_MEASURES)[number] | (typeof PROSTATE_MEASURES)[number] | 'causeCode';

/** One value that belongs in the patient's chart. */
export interface ChartValue {
  /** Names the value within the patient, from run to run. */
  readonly key: string;
  readonly measure: Measure;
  /** Holds the measure, and the trusted findings beside it that describe it. */
  readonly findings: QuotedFindings;
  readonly source: Source;
  /** The clinical date. */
  readonly date?: string;
}
