// What a run has listed. It is on disk, since a run can be resumed and can list millions.
import { inBatches } from './batches.ts';
import type { Database } from './tables.ts';

const FORGOTTEN_AT_ONCE = 2000;

export async function addSightings(
  db: Database,
  runId: string,
  references: readonly string[],
): Promise<void> {
  for (const batch of inBatches(references)) {
    await db
      .insertInto('sightings')
      .values(batch.map((reference) => ({ reference: `${runId} ${reference}` })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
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

/** A short statement, so that no hook waits long for a lock. Gives false when none was left. */
export async function forgetSomeSightings(db: Database): Promise<boolean> {
  const some = db.selectFrom('sightings').select('reference').limit(FORGOTTEN_AT_ONCE);
  const { numDeletedRows } = await db
    .deleteFrom('sightings')
    .where('reference', 'in', some)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
