import { BACKFILL_QUERIES } from '../../fhir/chart/queries.ts';
import type { FhirClient } from '../../fhir/client.ts';
import { FhirError } from '../../fhir/errors.ts';
import { loadRecord } from '../../store/records.ts';
import type { Gleaner } from '../gleaner.ts';
import { ChartReading } from './chart-reading.ts';

/** Reads one patient's whole chart with no deadline, and stores what it finds. */
export async function readPatient(
  gleaner: Gleaner,
  fhir: FhirClient,
  patientId: string,
  { recheck }: { readonly recheck?: boolean } = {},
): Promise<ChartReading> {
  const stored = await loadRecord(gleaner.db, patientId);
  const reading = new ChartReading(gleaner, { stored, fhir, queries: BACKFILL_QUERIES, recheck });
  await reading.finish();
  return reading;
}

/** The first failure of a finished reading that trying again soon may get past. */
export function passingFailure({ listings, read }: ChartReading): FhirError | undefined {
  const isPassing = (code: string | undefined): boolean =>
    code === 'unavailable' || code === 'unauthorized';
  const list = [...listings.values()].find(({ failure }) => isPassing(failure?.failure));
  const problem = [...read.values()].find((document) => isPassing(document.problem?.code))?.problem;
  return list?.failure ?? (problem && new FhirError('unavailable', problem.message));
}
