import { sql } from 'kysely';
import type { ChartDocument, ChartFact, Correction, Demographics } from '../clinical/record.ts';
import { inBatches, instantIn } from './batches.ts';
import { engineOf } from './connection.ts';
import { patientLease } from './leases.ts';
import { PATIENT_TABLES, type Database, type PatientRow } from './tables.ts';

/** What reading some resources changed, for any number of patients. Keys are ids or references. */
export interface Changes {
  readonly demographics: Map<string, Demographics>;
  readonly documents: Map<string, ChartDocument>;
  /** `undefined` drops a fact that no longer holds. */
  readonly facts: Map<string, ChartFact | undefined>;
  /** `unlisted` takes effect only for a patient who is new to the store. */
  readonly exclusions?: ReadonlyMap<string, PatientRow['exclusions']>;
}

/** Whoever made a change reconciles the chart; after this long, any process may. */
const SYNC_GRACE_MS = 30_000;
/** Sorts before every day, and so is always due. */
export const STALE = '0';

const IS_NOT_OLDER = sql<boolean>`coalesce(excluded.updated_at >= documents.updated_at, true)`;
/** Two readers can meet on one document, and the one that failed may finish last. */
const UNDOES_NO_READING = sql<boolean>`not (documents.state = 'read'
  and excluded.state in ('unread', 'unreadable') and excluded.fingerprint = documents.fingerprint)`;

export function noChanges(): Changes {
  return { demographics: new Map(), documents: new Map(), facts: new Map() };
}

export function countChanges({ demographics, documents, facts }: Changes): number {
  return demographics.size + documents.size + facts.size;
}

/** Stores the changes whole or not at all, and gives the patients that they touch. */
export function saveChanges(
  db: Database,
  changes: Changes,
  syncGraceMs?: number,
): Promise<string[]> {
  return db.transaction().execute(async (trx) => {
    const documents = [...changes.documents.values()];
    const facts = [...changes.facts.values()].filter((fact) => fact !== undefined);
    const touched = new Set([
      ...changes.demographics.keys(),
      ...(changes.exclusions?.keys() ?? []),
      ...[...documents, ...facts].map(({ patientId }) => patientId),
      // A resource filed under the wrong patient and moved changes both of them.
      ...(await ownersOf(trx, 'documents', [...changes.documents.keys()])),
      ...(await ownersOf(trx, 'facts', [...changes.facts.keys()])),
    ]);
    await touchPatients(trx, [...touched], changes, syncGraceMs);
    await saveDocuments(trx, documents);
    await saveFacts(trx, [...changes.facts.keys()], facts);
    return [...touched];
  });
}

/** Marks patients as changed, so that caches, the chart and the registry follow. */
export async function touchPatients(
  db: Database,
  ids: readonly string[],
  { demographics, exclusions }: Partial<Changes> = {},
  syncGraceMs = SYNC_GRACE_MS,
): Promise<void> {
  const due = { sync_due: instantIn(syncGraceMs), summary_due: STALE };
  // A patient who is erased and comes back must not repeat a revision that a cache still holds.
  const revision = 1 + Math.floor(Math.random() * 2 ** 30);
  // Every transaction takes its row locks in this order, so none deadlocks.
  for (const batch of inBatches([...new Set(ids)].sort())) {
    const rows = batch.map((id) => {
      const known = demographics?.get(id);
      const body = known ? JSON.stringify(known) : null;
      return { id, body, exclusions: exclusions?.get(id) ?? null, revision, ...due };
    });
    await db
      .insertInto('patients')
      .values(rows)
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet({
          body: sql`coalesce(excluded.body, patients.body)`,
          exclusions: sql`coalesce(nullif(excluded.exclusions, 'unlisted'), patients.exclusions)`,
          revision: sql`patients.revision + 1`,
          sync_problem: null,
          ...due,
        }),
      )
      .execute();
  }
}

export function saveCorrection(db: Database, correction: Correction): Promise<void> {
  const { id, patientId } = correction;
  return db.transaction().execute(async (trx) => {
    await touchPatients(trx, [patientId]);
    await trx
      .insertInto('corrections')
      .values({ id, patient_id: patientId, body: JSON.stringify(correction) })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ body: sql`excluded.body` }))
      .execute();
  });
}

/** Gives false when the store knows nothing of the patient. */
export async function erasePatient(db: Database, id: string): Promise<boolean> {
  const wasKnown = await db.transaction().execute(async (trx) => {
    const { numDeletedRows } = await trx
      .deleteFrom('patients')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    // A write-back in progress loses its lease, and so adds nothing to the ledger afterwards.
    await trx.deleteFrom('leases').where('name', '=', patientLease(id)).execute();
    for (const table of PATIENT_TABLES)
      await trx.deleteFrom(table).where('patient_id', '=', id).execute();
    return numDeletedRows > 0n;
  });
  // The old pages would otherwise stay in the write-ahead log.
  if (engineOf(db) === 'sqlite') await sql`pragma wal_checkpoint(truncate)`.execute(db);
  return wasKnown;
}

async function ownersOf(
  db: Database,
  table: 'documents' | 'facts',
  references: readonly string[],
): Promise<string[]> {
  const owners: string[] = [];
  for (const batch of inBatches(references)) {
    const rows = await db
      .selectFrom(table)
      .select('patient_id')
      .where('reference', 'in', batch)
      .execute();
    owners.push(...rows.map((row) => row.patient_id));
  }
  return owners;
}

async function saveDocuments(db: Database, documents: readonly ChartDocument[]): Promise<void> {
  for (const batch of inBatches(documents)) {
    const rows = batch.map((document) => ({
      reference: document.reference,
      patient_id: document.patientId,
      state: document.state,
      fingerprint: document.fingerprint,
      updated_at: document.updatedAt ?? null,
      body: JSON.stringify(document),
    }));
    await db
      .insertInto('documents')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .column('reference')
          .doUpdateSet((row) => ({
            patient_id: row.ref('excluded.patient_id'),
            state: row.ref('excluded.state'),
            fingerprint: row.ref('excluded.fingerprint'),
            updated_at: row.ref('excluded.updated_at'),
            body: row.ref('excluded.body'),
          }))
          .where(IS_NOT_OLDER)
          .where(UNDOES_NO_READING),
      )
      .execute();
  }
}

async function saveFacts(
  db: Database,
  references: readonly string[],
  facts: readonly ChartFact[],
): Promise<void> {
  for (const batch of inBatches(references))
    await db.deleteFrom('facts').where('reference', 'in', batch).execute();
  for (const batch of inBatches(facts)) {
    const rows = batch.map((fact) => ({
      reference: fact.reference,
      patient_id: fact.patientId,
      body: JSON.stringify(fact),
    }));
    await db.insertInto('facts').values(rows).execute();
  }
}
