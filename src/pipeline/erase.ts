import { sql } from 'kysely';
import { erasePatient } from '../store/changes.ts';
import { patientLease, takeLease, type Lease } from '../store/leases.ts';
import type { Gleaner } from './gleaner.ts';

const LEASE_RETRY_MS = 200;

/** Gives false when the store held nothing on the patient. */
export async function erase(gleaner: Gleaner, patientId: string, actor: string): Promise<boolean> {
  const { db, queue, audit, store, tasks } = gleaner;
  await queue.dropPatient(patientId);
  // A write-back in progress would go on to fill the ledger again.
  let lease: Lease | undefined;
  while (!(lease = await takeLease(db, patientLease(patientId)))) await tasks.pause(LEASE_RETRY_MS);
  try {
    if (!(await erasePatient(db, patientId))) return false;
    await audit({ actor, action: 'erase', patientId });
  } finally {
    await lease.release();
  }
  // Until then, the old pages stay in SQLite's two files.
  if (store.engine === 'sqlite') await sql`pragma wal_checkpoint(truncate)`.execute(db);
  return true;
}
