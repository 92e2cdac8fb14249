import type { FhirConnection } from '../../fhir/connection/index.ts';
import { failedAs, FhirError } from '../../fhir/errors.ts';
import type { Gleaner } from '../../pipeline/gleaner.ts';
import { createVisits, type Visit } from '../../pipeline/visit/index.ts';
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
