// A dry run works on a scratch store, into which patients are copied as it meets them.
import { inBatches } from './batches.ts';
import { findByReference } from './records.ts';
import type { Database } from './tables.ts';
import { findDemographics } from './walks.ts';

const RECORD_TABLES = ['documents', 'facts', 'corrections', 'ledger'] as const;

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
    const present = await findDemographics(trx, wanted);
    for (const ids of inBatches(wanted.filter((id) => !present.has(id)))) {
      const patients = await from
        .selectFrom('patients')
        .selectAll()
        .where('id', 'in', ids)
        .execute();
      if (patients.length === 0) continue;
      await trx.insertInto('patients').values(patients).execute();
      for (const table of RECORD_TABLES) {
        const rows = await from
          .selectFrom(table)
          .selectAll()
          .where('patient_id', 'in', ids)
          .execute();
        for (const batch of inBatches(rows)) {
          await trx
            .insertInto(table)
            .values(batch)
            .onConflict((conflict) => conflict.doNothing())
            .execute();
        }
      }
    }
  });
}
