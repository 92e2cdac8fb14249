import type { FhirConnection } from '../../fhir/connection/index.ts';
import type { Gleaner } from '../gleaner.ts';
import { syncPatient } from './index.ts';

export interface UserAccess {
  readonly fhir: FhirConnection;
  readonly expiresAt: number;
}

/** Writes back with a user's token, trying again until it expires. */
export async function syncWhileValid(
  gleaner: Gleaner,
  { fhir, expiresAt }: UserAccess,
  patientId: string,
): Promise<void> {
  for (;;) {
    const { retryAt, problem } = await syncPatient(gleaner, fhir.inBackground(), patientId);
    const retryTime = retryAt === undefined ? Infinity : Date.parse(retryAt);
    if (problem === 'no-access' || problem === 'refused' || retryTime >= expiresAt) return;
    if (!(await gleaner.tasks.pause(Math.max(0, retryTime - Date.now())))) return;
  }
}
