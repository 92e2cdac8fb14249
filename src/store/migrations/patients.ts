import { sql, type Kysely } from 'kysely';
import type { Engine } from '../tables.ts';
import { counter, primary, required } from './columns.ts';

export async function createPatientTables(
  { schema }: Kysely<unknown>,
  engine: Engine,
): Promise<void> {
  await schema
    .createTable('patients')
    .addColumn('number', counter(engine), primary)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('body', 'text')
    .addColumn('revision', 'integer', required)
    .addColumn('sync_due', 'text')
    .addColumn('sync_problem', 'text')
    .addColumn('summary_due', 'text')
    .addColumn('unchecked', 'smallint', required)
    .execute();
  await schema
    .createIndex('patients_unchecked')
    .on('patients')
    .column('id')
    .where(sql<boolean>`unchecked > 0`)
    .execute();
  for (const column of ['sync_due', 'summary_due']) {
    await schema
      .createIndex(`patients_${column}`)
      .on('patients')
      .columns(column === 'summary_due' ? [column, 'id'] : [column])
      .where(sql.ref(column), 'is not', null)
      .execute();
  }
  await schema
    .createTable('documents')
    .addColumn('reference', 'text', primary)
    .addColumn('patient', 'bigint', (column) =>
      column.notNull().references('patients.number').onDelete('cascade'),
    )
    .addColumn('silent', 'smallint', required)
    .addColumn('state', 'text', required)
    .addColumn('fingerprint', 'text', required)
    .addColumn('updated_at', 'text')
    .addColumn('body', 'text', required)
    .execute();
  await schema
    .createTable('facts')
    .addColumn('reference', 'text', primary)
    .addColumn('patient_id', 'text', required)
    .addColumn('updated_at', 'text')
    .addColumn('body', 'text', required)
    .execute();
  await schema
    .createTable('corrections')
    .addColumn('id', 'text', primary)
    .addColumn('patient_id', 'text', required)
    .addColumn('body', 'text', required)
    .execute();
  await schema
    .createTable('ledger')
    .addColumn('patient_id', 'text', required)
    .addColumn('identifier', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('observation_id', 'text')
    .addColumn('content_hash', 'text', required)
    .addColumn('claim_hash', 'text', required)
    .addColumn('sends', 'integer', required)
    .addColumn('unconfirmed', 'text')
    .addColumn('changed_at', 'text', required)
    .addPrimaryKeyConstraint('ledger_key', ['patient_id', 'identifier'])
    .execute();
  await schema
    .createTable('cards')
    .addColumn('id', 'text', primary)
    .addColumn('patient_id', 'text', required)
    .addColumn('topic', 'text', required)
    .addColumn('shown_at', 'text', required)
    .execute();
  await schema
    .createTable('feedback')
    .addColumn('card_id', 'text', primary)
    .addColumn('patient_id', 'text', required)
    .addColumn('topic', 'text', required)
    .addColumn('outcome', 'text', required)
    .addColumn('reason', 'text')
    .addColumn('comment', 'text')
    .addColumn('given_at', 'text', required)
    .addColumn('silent_until', 'text')
    .execute();
  await schema
    .createIndex('documents_patient')
    .on('documents')
    .columns(['patient', 'silent'])
    .execute();
  for (const table of ['facts', 'corrections', 'feedback']) {
    await schema.createIndex(`${table}_patient`).on(table).column('patient_id').execute();
  }
}
