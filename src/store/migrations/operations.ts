import type { Kysely } from 'kysely';
import type { Engine } from '../tables.ts';
import { counter, primary, required } from './columns.ts';

export async function createOperationTables(
  { schema }: Kysely<unknown>,
  engine: Engine,
): Promise<void> {
  await schema
    .createTable('audit')
    .addColumn('id', counter(engine), primary)
    .addColumn('at', 'text', required)
    .addColumn('actor', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('patient_id', 'text')
    .addColumn('detail', 'text')
    .execute();
  await schema.createIndex('audit_patient').on('audit').column('patient_id').execute();
  await schema
    .createTable('jobs')
    .addColumn('key', 'text', primary)
    .addColumn('body', 'text', required)
    .addColumn('priority', 'integer', required)
    .addColumn('state', 'text', required)
    .addColumn('attempts', 'integer', required)
    .addColumn('due_at', 'text', required)
    .addColumn('again', 'integer', required)
    .addColumn('problem', 'text')
    .execute();
  await schema.createIndex('jobs_due').on('jobs').columns(['priority', 'due_at']).execute();
  await schema
    .createTable('leases')
    .addColumn('name', 'text', primary)
    .addColumn('holder', 'text', required)
    .addColumn('expires_at', 'text', required)
    .execute();
  await schema
    .createTable('token_ids')
    .addColumn('id', 'text', primary)
    .addColumn('expires_at', 'text', required)
    .execute();
}
