import type { ChartDocument, PatientRecord } from '../../clinical/record.ts';
import { standingRecord } from '../../clinical/standing.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { failedAs, FhirError } from '../../fhir/errors.ts';
import { splitReference } from '../../fhir/references.ts';
import type { Gleaner } from '../../pipeline/gleaner.ts';
import { createVisits, type Visit } from '../../pipeline/visit/index.ts';
import type { Database } from '../../store/index.ts';
import { loadRecord } from '../../store/records.ts';
import { HttpError } from '../http-error.ts';
import type { Session } from './session.ts';

/** Someone who opens the app will wait longer than a hook may. */
const DEADLINE_MS = 3000;

/**
 * Gives the function that opens a session's chart. Each call puts the user's token to the FHIR
 * server again, so what the user may no longer see is never served from the store.
 */
export function createChartAccess(
  gleaner: Gleaner,
  fhir: FhirConnection,
): (session: Session) => Promise<Visit> {
  const visitPatient = createVisits(gleaner, fhir);
  return async ({ patientId, token }) => {
    const startedAt = performance.now();
    const patient = await fhir
      .withToken(token.value)
      .read('Patient', patientId)
      .catch(refuseFhirFailure);
    const prefetch = { patient };
    const visit = await visitPatient({
      patientId,
      token,
      prefetch,
      startedAt,
      deadlineMs: DEADLINE_MS,
    });
    if (!visit.unchecked.includes('Patient')) return visit;
    throw new HttpError(502, 'The FHIR server did not give this patient’s record.');
  };
}

/**
 * A stored document of the session's patient that the user's own token can read, with the record
 * that holds it. One that the user may not see is answered like one that does not exist.
 */
export async function openDocument(
  db: Database,
  fhir: FhirConnection,
  { patientId, token }: Session,
  reference: string,
): Promise<[PatientRecord, ChartDocument]> {
  const missing = new HttpError(404, 'This chart has no such document, or it is still being read.');
  const user = fhir.withToken(token.value);
  await user.read('Patient', patientId).catch(refuseFhirFailure);
  const record = await loadRecord(db, patientId);
  const isAsked = (document: ChartDocument): boolean => document.reference === reference;
  const document = record.documents.find(isAsked);
  const isStanding = standingRecord(record, new Set([reference])).documents.some(isAsked);
  if (!document || !isStanding) throw missing;
  await user.read(...splitReference(reference)).catch((error: unknown) => {
    if (failedAs(error, 'forbidden', 'not-found', 'gone')) throw missing;
    refuseFhirFailure(error);
  });
  return [record, document];
}

/** For `.catch`: makes the FHIR server's failure the user's answer. */
export function refuseFhirFailure(error: unknown): never {
  if (!(error instanceof FhirError)) throw error;
  const { message } = error;
  if (failedAs(error, 'unauthorized')) {
    throw new HttpError(401, 'The EHR has ended this session. Open Gleaner from the chart again.');
  }
  if (failedAs(error, 'forbidden', 'not-found', 'gone')) {
    throw new HttpError(403, 'The EHR does not let you read this.');
  }
  throw new HttpError(502, `The EHR could not be read. ${message}`);
}
