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
  'gleasonPrimary',
  'gleasonSecondary',
  'gleasonTertiary',
  'gradeGroup',
  'pT',
  'pN',
  'pM',
  'stageGroup',
  'margin',
  'extraprostaticExtension',
  'seminalVesicleInvasion',
  'nodesExamined',
  'nodesPositive',
] as const;

export type Measure =
  (typeof TOBACCO_MEASURES)[number] | (typeof PROSTATE_MEASURES)[number] | 'causeCode';

type Pattern = 'gleasonPrimary' | 'gleasonSecondary';

/** The finding that a measure is read from. */
export function findingKeyOf<Given extends Measure>(
  measure: Given,
): Exclude<Given, Pattern> | 'gleason' {
  const isPattern = measure === 'gleasonPrimary' || measure === 'gleasonSecondary';
  return isPattern ? 'gleason' : (measure as Exclude<Given, Pattern>);
}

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
