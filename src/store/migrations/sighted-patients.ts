import type { Kysely } from 'kysely';

/** Without an index, which would slow every backfill for the sake of a rare erasure. */
export async function addSightedPatients({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('sightings').addColumn('patient_id', 'text').execute();
}
