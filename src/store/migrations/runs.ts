import { sql, type Kysely } from 'kysely';
import { primary, required } from './columns.ts';

export async function createRunTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('runs')
    .addColumn('id', 'text', primary)
    .addColumn('source', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('started_at', 'text', required)
    .addColumn('body', 'text', required)
    .execute();
  await schema.createIndex('runs_started').on('runs').column('started_at').execute();
  await schema.createTable('sightings').addColumn('reference', 'text', primary).execute();
  await schema
    .createIndex('documents_unread')
    .on('documents')
    .column('reference')
    .where(sql<boolean>`state in ('unread', 'unreadable')`)
    .execute();
}
