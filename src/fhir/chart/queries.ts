import { LOINC, SNOMED, tokenList, type CodeSet } from '../concepts.ts';
import * as codes from './codes.ts';

export interface ChartQuery {
  readonly type: string;
  /** Search parameters beside the patient. */
  readonly filter?: string;
  /** Without it, an exclusion could be missed. */
  readonly excludes?: true;
  /** Few servers offer it or grant its scope, so a refusal is no gap in the chart. */
  readonly optional?: true;
}

function byCode(...sets: CodeSet[]): string {
  const narrowed = sets.flatMap((set) =>
    [LOINC, SNOMED].map((system) => tokenList({ [system]: set[system] ?? [] })),
  );
  return `code=${narrowed.filter(Boolean).join(',')}`;
}

/** What a hook needs, by prefetch key. */
export const HOOK_QUERIES = {
  documents: { type: 'DocumentReference' },
  reports: { type: 'DiagnosticReport' },
  // The exclusion must not wait behind hundreds of laboratory reports.
  scans: {
    type: 'DiagnosticReport',
    filter: `code=${tokenList(codes.SCREENING_CT)},${tokenList(codes.OTHER_CHEST_CT)}`,
    excludes: true,
  },
  observations: {
    type: 'Observation',
    filter: byCode(
      codes.SMOKING_STATUS,
      codes.PACK_YEARS,
      codes.QUIT_DATE,
      codes.PACKS_A_DAY,
      codes.YEARS_OF_USE,
      codes.HOSPICE_QUESTION,
    ),
    excludes: true,
  },
  conditions: { type: 'Condition', excludes: true },
  procedures: { type: 'Procedure', excludes: true },
  orders: { type: 'ServiceRequest', excludes: true },
  encounters: { type: 'Encounter', excludes: true },
  forms: { type: 'QuestionnaireResponse', optional: true },
} as const satisfies Record<string, ChartQuery>;

/** What the registry needs as well. */
export const BACKFILL_QUERIES = {
  ...HOOK_QUERIES,
  appointments: { type: 'Appointment', optional: true },
  causesOfDeath: {
    type: 'Observation',
    filter: byCode(codes.CAUSE_OF_DEATH_PART_I, codes.CAUSE_OF_DEATH_PART_II),
    optional: true,
  },
} as const satisfies Record<string, ChartQuery>;

/** Oracle Health's largest page. */
export const PAGE_SIZE = 100;

/** `patientId` must be a valid id or a prefetch token. Results are always filtered again here. */
export function searchOf({ type, filter }: ChartQuery, patientId: string): string {
  return `${type}?patient=${patientId}${filter ? `&${filter}` : ''}&_count=${PAGE_SIZE}`;
}
