import type { Selectable } from 'kysely';
import { instantIn } from './batches.ts';
import { engineOf } from './connection.ts';
import type { Database, LedgerRow } from './tables.ts';

export type LedgerEntry = Selectable<LedgerRow>;

export function readLedger(db: Database, patientId: string): Promise<LedgerEntry[]> {
  return db.selectFrom('ledger').selectAll().where('patient_id', '=', patientId).execute();
}

export async function writeLedger(db: Database, rows: readonly LedgerEntry[]): Promise<void> {
  for (const row of rows) {
    await db
      .insertInto('ledger')
      .values(row)
      .onConflict((conflict) => conflict.columns(['patient_id', 'identifier']).doUpdateSet(row))
      .execute();
  }
}

export async function forgetLedgerEntries(
  db: Database,
  patientId: string,
  identifiers: readonly string[],
): Promise<void> {
  await db
    .deleteFrom('ledger')
    .where('patient_id', '=', patientId)
    .where('identifier', 'in', identifiers)
    .execute();
}

export interface SyncResult {
  /** Absent when nothing is left to do. */
  readonly retryAt?: string;
  readonly problem?: string;
}

/** Changes nothing when the patient has changed since `revision` was read. */
export async function finishSync(
  db: Database,
  id: string,
  revision: number,
  result: SyncResult,
): Promise<void> {
  await db
    .updateTable('patients')
    .set({ sync_due: result.retryAt ?? null, sync_problem: result.problem ?? null })
    .where('id', '=', id)
    .where('revision', '=', revision)
    .execute();
}

/** Takes patients whose chart is due, and puts each off so that no other process takes them too. */
export async function claimDueSyncs(
  db: Database,
  limit: number,
  holdMs: number,
): Promise<string[]> {
  const due = db
    .selectFrom('patients')
    .select('id')
    .where('sync_due', '<=', instantIn(0))
    .orderBy('sync_due');
  // Looking first spares an idle process the write lock.
  if (!(await due.limit(1).executeTakeFirst())) return [];
  // Waiting for rows in this order could deadlock with a save, which takes them by id.
  const free = engineOf(db) === 'postgres' ? due.forUpdate().skipLocked() : due;
  const claimed = await db
    .updateTable('patients')
    .set({ sync_due: instantIn(holdMs) })
    .where('id', 'in', free.limit(limit))
    .returning('id')
    .execute();
  return claimed.map(({ id }) => id);
}

/** Patients whose chart is behind the store, by the reason; null where none has been met yet. */
export function countPendingSyncs(
  db: Database,
): Promise<{ problem: string | null; patients: number }[]> {
  return db
    .selectFrom('patients')
    .select(({ fn }) => ['sync_problem as problem', fn.countAll<number>().as('patients')])
    .where('sync_due', 'is not', null)
    .groupBy('sync_problem')
    .execute();
}

/** Makes due again every chart whose write-back met a problem, and gives their number. */
export function retryPendingSyncs(db: Database): Promise<number> {
  return db.transaction().execute(async (trx) => {
    const { numUpdatedRows } = await trx
      .updateTable('patients')
      .set({ sync_due: instantIn(0) })
      .where('sync_due', 'is not', null)
      .where('sync_problem', 'is not', null)
      .executeTakeFirstOrThrow();
    // Without its hash, a rejected Observation no longer counts as tried.
    await trx
      .updateTable('ledger')
      .set({ content_hash: '' })
      .where('state', '=', 'rejected')
      .execute();
    return Number(numUpdatedRows);
  });
}
