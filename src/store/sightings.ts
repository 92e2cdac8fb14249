// What a run has listed. It is on disk, since a run can be resumed and can list millions.
import { inBatches } from './batches.ts';
import { statement } from './statement.ts';
import type { Database, SightingRow } from './tables.ts';
import { takenFromNewRow } from './upserts.ts';

const FORGOTTEN_AT_ONCE = 2000;

const upsertSightings = statement((db, rows: readonly SightingRow[]) =>
  db
    .insertInto('sightings')
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('reference').doUpdateSet(takenFromNewRow(['patient_id'])),
    ),
);

/** Takes each reference with its patient, whose erasure removes it. */
export async function addSightings(
  db: Database,
  runId: string,
  patientIds: ReadonlyMap<string, string>,
): Promise<void> {
  const rows = Array.from(patientIds, ([reference, patientId]) => ({
    reference: `${runId} ${reference}`,
    patient_id: patientId,
  }));
  await upsertSightings(db, rows);
}

export async function findSighted(
  db: Database,
  runId: string,
  references: readonly string[],
): Promise<Set<string>> {
  const sighted = new Set<string>();
  const prefix = `${runId} `;
  for (const batch of inBatches(references.map((reference) => prefix + reference))) {
    const query = db.selectFrom('sightings').select('reference').where('reference', 'in', batch);
    for (const { reference } of await query.execute()) sighted.add(reference.slice(prefix.length));
  }
  return sighted;
}

/** Forgets what all other runs have listed. Pauses after each few, so that no hook waits long. */
export async function forgetSightingsExcept(
  db: Database,
  runIds: readonly string[],
  pause: () => Promise<void> | void,
): Promise<void> {
  const isKept = (key: string): boolean => runIds.some((id) => key.startsWith(`${id} `));
  const some = db
    .selectFrom('sightings')
    .select('reference')
    .orderBy('reference')
    .limit(FORGOTTEN_AT_ONCE);
  for (let last: string | undefined = ''; last !== undefined;) {
    const rows: { reference: string }[] = await some.where('reference', '>', last).execute();
    const keys = rows.map(({ reference }) => reference);
    const spent = keys.filter((key) => !isKept(key));
    if (spent.length > 0)
      await db.deleteFrom('sightings').where('reference', 'in', spent).execute();
    last = keys.at(-1);
    await pause();
  }
}
