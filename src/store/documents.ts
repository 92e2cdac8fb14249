import { sql } from 'kysely';
import type { ChartDocument } from '../clinical/record.ts';
import { inBatches } from './batches.ts';
import { engineOf } from './connection.ts';
import type { Database } from './tables.ts';
import { insertInBatches, isNotOlder, takenFromNewRow } from './upserts.ts';

/** A document with its JSON, which another thread may have made. */
export interface PackedDocument {
  readonly document: ChartDocument;
  readonly json: string;
}

/** Two readers can meet on one document, and the one that failed may finish last. */
const UNDOES_NO_READING = sql<boolean>`not (documents.state = 'read'
  and excluded.state in ('unread', 'unreadable') and excluded.fingerprint = documents.fingerprint)`;

/** As most notes are: it bears on no decision, Observation or row of the registry. */
export function isSilent({ state, findings, replaces, restricted }: ChartDocument): boolean {
  return state === 'read' && !findings && !replaces && !restricted;
}

/** `numbers` must have each document's patient. */
export async function saveDocuments(
  db: Database,
  documents: readonly PackedDocument[],
  numbers: ReadonlyMap<string, number>,
  ifStored: 'replace' | 'keep',
): Promise<void> {
  const rows = documents.map(({ document, json }) => ({
    reference: document.reference,
    patient: numbers.get(document.patientId) ?? 0,
    silent: Number(isSilent(document)),
    state: document.state,
    fingerprint: document.fingerprint,
    updated_at: document.updatedAt ?? null,
    body: json,
  }));
  // A silent document locks no patient, so two saves could otherwise wait for each other's rows.
  if (engineOf(db) === 'postgres') rows.sort((a, b) => (a.reference < b.reference ? -1 : 1));
  const replacement = takenFromNewRow([
    'patient',
    'silent',
    'state',
    'fingerprint',
    'updated_at',
    'body',
  ]);
  await insertInBatches(db, rows, (batch) =>
    db
      .insertInto('documents')
      .values(batch)
      .onConflict((conflict) =>
        ifStored === 'keep'
          ? conflict.doNothing()
          : conflict
              .column('reference')
              .doUpdateSet(replacement)
              .where(isNotOlder('documents'))
              .where(UNDOES_NO_READING),
      ),
  );
}

export async function findPatientNumbers(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const numbers = new Map<string, number>();
  for (const batch of inBatches(ids)) {
    const query = db.selectFrom('patients').select(['id', 'number']).where('id', 'in', batch);
    for (const { id, number } of await query.execute()) numbers.set(id, number);
  }
  return numbers;
}
