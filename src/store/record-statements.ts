// The selections behind a patient's record, which every hook and write-back runs.
import { sql } from 'kysely';
import { statement } from './statement.ts';

export const statuses = statement((db, ids: readonly string[]) =>
  db
    .selectFrom('patients')
    .select(['id', 'revision', 'sync_due', 'sync_problem'])
    .where('id', 'in', ids),
);

export const patients = statement((db, ids: readonly string[]) =>
  db
    .selectFrom('patients')
    .select(['number', 'id', 'body', 'revision', 'unchecked'])
    .where('id', 'in', ids),
);

export const documents = statement((db, numbers: readonly number[]) =>
  db.selectFrom('documents').select('body').where('patient', 'in', numbers),
);

export const tellingDocuments = statement((db, numbers: readonly number[]) =>
  db
    .selectFrom('documents')
    .select('body')
    .where('patient', 'in', numbers)
    .where('silent', '=', sql.lit(0)),
);

export const facts = statement((db, ids: readonly string[]) =>
  db.selectFrom('facts').select(['patient_id', 'body']).where('patient_id', 'in', ids),
);

export const corrections = statement((db, ids: readonly string[]) =>
  db.selectFrom('corrections').select(['patient_id', 'body']).where('patient_id', 'in', ids),
);

export const silences = statement((db, ids: readonly string[]) =>
  db
    .selectFrom('feedback')
    .select(['patient_id', 'topic', 'silent_until'])
    .where('patient_id', 'in', ids),
);

export const written = statement((db, ids: readonly string[]) =>
  db.selectFrom('ledger').select(['patient_id', 'observation_id']).where('patient_id', 'in', ids),
);

export const byReference = {
  documents: statement((db, references: readonly string[]) =>
    db.selectFrom('documents').select(['reference', 'body']).where('reference', 'in', references),
  ),
  facts: statement((db, references: readonly string[]) =>
    db.selectFrom('facts').select(['reference', 'body']).where('reference', 'in', references),
  ),
};
