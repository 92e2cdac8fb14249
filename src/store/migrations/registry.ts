import type { Kysely, SchemaModule } from 'kysely';
import { primary, required } from './columns.ts';

/** With these in the index, the quality page neither sorts nor reads the table. */
const TALLIED = [
  'surgeon',
  'margin',
  'states_grade',
  'states_stage',
  'states_margin',
  'needs_review',
];

const INDEXES: readonly [table: string, ...columns: string[]][] = [
  ['registry_patients', 'rules'],
  ['registry_patients', 'outcome', 'next_due'],
  ['registry_patients', 'status', 'appointment'],
  ['registry_patients', 'search', 'patient_id'],
  ['registry_cases', 'surgeon_id', 'year', 'pt', ...TALLIED],
  ['registry_cases', 'grade_group'],
  ['registry_reviews', 'topic'],
  ['registry_reviews', 'patient_id'],
  ['registry_reviews', 'reference'],
  ['registry_deaths', 'patient_id'],
  ['registry_deaths', 'reference'],
  ['registry_deaths', 'batch_id'],
  ['registry_deaths', 'verdict', 'code', 'needs_review'],
  ['dismissals', 'patient_id'],
  ['certificates', 'batch_id'],
  ['certificates', 'extractor'],
  ['cards', 'topic', 'shown_at'],
];

export async function createRegistryTables({ schema }: Kysely<unknown>): Promise<void> {
  await createSummaryTables(schema);
  await createWorkingTables(schema);
  for (const [table, ...columns] of INDEXES) {
    await schema.createIndex(`${table}_${columns[0]}`).on(table).columns(columns).execute();
  }
}

async function createSummaryTables(schema: SchemaModule): Promise<void> {
  await schema
    .createTable('registry_patients')
    .addColumn('patient_id', 'text', primary)
    .addColumn('rules', 'text', required)
    .addColumn('name', 'text')
    .addColumn('search', 'text', required)
    .addColumn('mrn', 'text')
    .addColumn('birth_date', 'text')
    .addColumn('status', 'text', required)
    .addColumn('pack_years_low', 'double precision')
    .addColumn('pack_years_high', 'double precision')
    .addColumn('quit_date', 'text')
    .addColumn('outcome', 'text', required)
    .addColumn('reasons', 'text', required)
    .addColumn('last_ct', 'text')
    .addColumn('next_due', 'text')
    .addColumn('appointment', 'text')
    .execute();
  await schema
    .createTable('registry_cases')
    .addColumn('patient_id', 'text', primary)
    .addColumn('date', 'text')
    .addColumn('year', 'integer')
    .addColumn('surgeon_id', 'text')
    .addColumn('surgeon', 'text')
    .addColumn('gleason', 'text')
    .addColumn('grade_group', 'integer')
    .addColumn('pt', 'text')
    .addColumn('pn', 'text')
    .addColumn('margin', 'text')
    .addColumn('states_grade', 'integer', required)
    .addColumn('states_stage', 'integer', required)
    .addColumn('states_margin', 'integer', required)
    .addColumn('needs_review', 'integer', required)
    .execute();
  await schema
    .createTable('registry_reviews')
    .addColumn('id', 'text', primary)
    .addColumn('patient_id', 'text')
    .addColumn('reference', 'text', required)
    .addColumn('topic', 'text', required)
    .addColumn('key', 'text')
    .addColumn('value', 'text')
    .addColumn('reason', 'text', required)
    .addColumn('title', 'text')
    .addColumn('date', 'text', required)
    .execute();
  await schema
    .createTable('registry_deaths')
    .addColumn('reference', 'text', required)
    .addColumn('patient_id', 'text')
    .addColumn('batch_id', 'text')
    .addColumn('label', 'text')
    .addColumn('date', 'text', required)
    .addColumn('verdict', 'text', required)
    .addColumn('code', 'text')
    .addColumn('mentions', 'text', required)
    .addColumn('words', 'text', required)
    .addColumn('needs_review', 'integer', required)
    .execute();
}

async function createWorkingTables(schema: SchemaModule): Promise<void> {
  await schema
    .createTable('dismissals')
    .addColumn('reference', 'text', primary)
    .addColumn('patient_id', 'text', required)
    .addColumn('fingerprint', 'text', required)
    .execute();
  await schema
    .createTable('certificate_batches')
    .addColumn('id', 'text', primary)
    .addColumn('name', 'text', required)
    .addColumn('uploaded_by', 'text', required)
    .addColumn('uploaded_at', 'text', required)
    .addColumn('certificates', 'integer', required)
    .execute();
  await schema
    .createTable('certificates')
    .addColumn('reference', 'text', primary)
    .addColumn('batch_id', 'text', required)
    .addColumn('extractor', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('reviews', 'text')
    .execute();
  await schema
    .createTable('registry_sessions')
    .addColumn('id', 'text', primary)
    .addColumn('actor', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('started_at', 'text', required)
    .addColumn('expires_at', 'text', required)
    .execute();
}
