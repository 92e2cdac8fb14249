import { sql, type OnConflictBuilder } from 'kysely';
import type { ChartDocument } from '../clinical/record.ts';
import { inBatches } from './batches.ts';
import { engineOf } from './connection.ts';
import { statement } from './statement.ts';
import type { Database, Tables } from './tables.ts';
import { isNotOlder, takenFromNewRow } from './upserts.ts';

/** A document with its JSON, which another thread may have made. */
export interface PackedDocument {
  readonly document: ChartDocument;
  readonly json: string;
}

/** Two readers can meet on one document, and the one that failed may finish last. */
const UNDOES_NO_READING = sql<boolean>`not (documents.state = 'read'
  and excluded.state in ('unread', 'unreadable') and excluded.fingerprint = documents.fingerprint)`;

const upsertDocuments = statement((db, rows: readonly Tables['documents'][]) =>
  db.insertInto('documents').values(rows).onConflict(replace),
);
const insertDocuments = statement((db, rows: readonly Tables['documents'][]) =>
  db
    .insertInto('documents')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing()),
);
const selectNumbers = statement((db, ids: readonly string[]) =>
  db.selectFrom('patients').select(['id', 'number']).where('id', 'in', ids),
);

/** As most notes are: it bears on no decision, Observation or row of the registry. */
export function isSilent({ state, findings, replaces, restricted }: ChartDocument): boolean {
  return state === 'read' && !findings && !replaces && !restricted;
}

/** Of those `added`, one that is stored already stays. `numbers` must have each document's patient. */
export async function saveDocuments(
  db: Database,
  replacing: readonly PackedDocument[],
  added: readonly PackedDocument[],
  numbers: ReadonlyMap<string, number>,
): Promise<void> {
  const toRow = ({ document, json }: PackedDocument): Tables['documents'] => ({
    reference: document.reference,
    patient: numbers.get(document.patientId) ?? 0,
    silent: Number(isSilent(document)),
    state: document.state,
    fingerprint: document.fingerprint,
    updated_at: document.updatedAt ?? null,
    body: json,
  });
  if (engineOf(db) === 'sqlite') {
    await upsertDocuments(db, replacing.map(toRow));
    await insertDocuments(db, added.map(toRow));
    return;
  }
  // A silent document locks no patient, so every save takes its rows, of both kinds, in one order.
  const rows = [...replacing, ...added].map(toRow);
  rows.sort((a, b) => (a.reference < b.reference ? -1 : 1));
  const replaces = new Set(replacing.map(({ document }) => document.reference));
  for (const batch of inBatches(rows)) {
    const references = batch.map(({ reference }) => reference).filter((each) => replaces.has(each));
    const isReplaced = sql<boolean>`excluded.reference = any(${references})`;
    await db
      .insertInto('documents')
      .values(batch)
      .onConflict((conflict) => replace(conflict).where(isReplaced))
      .execute();
  }
}

function replace(
  conflict: OnConflictBuilder<Tables, 'documents'>,
): ReturnType<typeof conflict.doUpdateSet> {
  const columns = ['patient', 'silent', 'state', 'fingerprint', 'updated_at', 'body'];
  return conflict
    .column('reference')
    .doUpdateSet(takenFromNewRow(columns))
    .where(isNotOlder('documents'))
    .where(UNDOES_NO_READING);
}

export async function findPatientNumbers(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, number>> {
  return new Map((await selectNumbers(db, ids)).map(({ id, number }) => [id, number]));
}
