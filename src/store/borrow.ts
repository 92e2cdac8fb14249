// A dry run works on a scratch store, into which patients are copied as it meets them.
import type { InsertObject } from 'kysely';
import { inBatches } from './batches.ts';
import { findPatientNumbers } from './documents.ts';
import { findByReference } from './records.ts';
import type { Database, Tables } from './tables.ts';

const RECORD_TABLES = ['facts', 'corrections', 'ledger'] as const;

/** Copies these patients, and the owners of these resources, unless they were copied before. */
export async function borrowPatients(
  from: Database,
  to: Database,
  patientIds: readonly string[],
  references: readonly string[],
): Promise<void> {
  const owned = [
    ...(await findByReference(from, 'documents', references)).values(),
    ...(await findByReference(from, 'facts', references)).values(),
  ];
  const wanted = [...new Set([...patientIds, ...owned.map(({ patientId }) => patientId)])];
  await to.transaction().execute(async (trx) => {
    const present = await findPatientNumbers(trx, wanted);
    for (const ids of inBatches(wanted.filter((id) => !present.has(id)))) {
      await copyPatients(from, trx, ids);
    }
  });
}

async function copyPatients(from: Database, to: Database, ids: readonly string[]): Promise<void> {
  const patients = await from.selectFrom('patients').selectAll().where('id', 'in', ids).execute();
  if (patients.length === 0) return;
  // The scratch store numbers patients by itself.
  await insertNew(
    to,
    'patients',
    patients.map((patient) => ({ ...patient, number: undefined })),
  );
  const numbers = await findPatientNumbers(to, ids);
  const documents = await from
    .selectFrom('documents')
    .innerJoin('patients', 'number', 'patient')
    .selectAll('documents')
    .select('id')
    .where('id', 'in', ids)
    .execute();
  await insertNew(
    to,
    'documents',
    documents.map(({ id, ...row }) => ({ ...row, patient: numbers.get(id) ?? 0 })),
  );
  for (const table of RECORD_TABLES) {
    const rows = from.selectFrom(table).selectAll().where('patient_id', 'in', ids);
    await insertNew(to, table, await rows.execute());
  }
}

async function insertNew<Table extends keyof Tables>(
  db: Database,
  table: Table,
  rows: readonly InsertObject<Tables, Table>[],
): Promise<void> {
  for (const batch of inBatches(rows)) {
    await db
      .insertInto(table)
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
