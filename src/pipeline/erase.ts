import { ERASURE } from '../store/audit.ts';
import { erasePatient } from '../store/changes.ts';
import type { Gleaner } from './gleaner.ts';

/** Gives false when the store held nothing on the patient. */
export async function erase(gleaner: Gleaner, patientId: string, actor: string): Promise<boolean> {
  const { db, queue, audit } = gleaner;
  await queue.dropPatient(patientId);
  const wasKnown = await erasePatient(db, patientId);
  if (wasKnown) await audit({ actor, action: ERASURE, patientId });
  return wasKnown;
}
