import { sql, type Insertable } from 'kysely';
import type { ChartDocument, ChartFact, Correction, Demographics } from '../clinical/record.ts';
import { inBatches, instantIn } from './batches.ts';
import { engineOf } from './connection.ts';
import { findPatientNumbers, isSilent, saveDocuments, type PackedDocument } from './documents.ts';
import { patientLease } from './leases.ts';
import { findByReference } from './records.ts';
import { statement } from './statement.ts';
import { PATIENT_TABLES, type Database, type FactRow, type PatientRow } from './tables.ts';
import { isNotOlder, takenFromNewRow } from './upserts.ts';

/** What reading some resources changed, for any number of patients. Keys are ids or references. */
export interface Changes {
  readonly demographics: Map<string, Demographics>;
  readonly documents: Map<string, ChartDocument>;
  /** Documents that the store lacked just now. One that another process has stored since stays. */
  readonly added: PackedDocument[];
  readonly facts: Map<string, ChartFact>;
  /** Patients whose lists of what can exclude them have now all been had. */
  readonly checked?: readonly string[];
}

export interface SaveOptions {
  readonly syncGraceMs?: number;
  /** A patient who is new to the store gets no decision until the exclusions are checked. */
  readonly isUnchecked?: boolean;
}

/** Whoever made a change reconciles the chart; after this long, any process may. */
const SYNC_GRACE_MS = 30_000;
/** Sorts before every day, and so is always due. */
export const STALE = '0';

const upsertPatients = statement((db, rows: readonly Insertable<PatientRow>[]) =>
  db
    .insertInto('patients')
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('id').doUpdateSet({
        body: sql`coalesce(excluded.body, patients.body)`,
        revision: sql`patients.revision + 1`,
        sync_due: sql`excluded.sync_due`,
        sync_problem: sql`null`,
        summary_due: sql`excluded.summary_due`,
      }),
    ),
);
const setChecked = statement((db, ids: readonly string[]) =>
  db
    .updateTable('patients')
    .set({ unchecked: sql.lit(0), revision: sql`revision + 1`, summary_due: sql.lit(STALE) })
    .where('id', 'in', ids),
);
const upsertFacts = statement((db, rows: readonly FactRow[]) =>
  db
    .insertInto('facts')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column('reference')
        .doUpdateSet(takenFromNewRow(['patient_id', 'updated_at', 'body']))
        .where(isNotOlder('facts')),
    ),
);

export function noChanges(): Changes {
  return { demographics: new Map(), documents: new Map(), added: [], facts: new Map() };
}

export function countChanges({ demographics, documents, added, facts }: Changes): number {
  return demographics.size + documents.size + added.length + facts.size;
}

/** Stores the changes whole or not at all, and gives the patients that they touch. */
export function saveChanges(
  db: Database,
  changes: Changes,
  options: SaveOptions = {},
): Promise<string[]> {
  const documents = [...changes.documents.values()];
  const packed = documents.map((document) => ({ document, json: JSON.stringify(document) }));
  const allDocuments = documents.concat(changes.added.map(({ document }) => document));
  const facts = [...changes.facts.values()];
  return db.transaction().execute(async (trx) => {
    const replaced = await findByReference(trx, 'documents', referencesOf(documents));
    const replacedFacts = await findByReference(trx, 'facts', referencesOf(facts));
    const numbers = await findPatientNumbers(trx, patientsOf(allDocuments));
    const telling = allDocuments.filter(
      (each) => !isSilent(each) || replaced.has(each.reference) || !numbers.has(each.patientId),
    );
    const touched = new Set([
      ...changes.demographics.keys(),
      ...(changes.checked ?? []),
      // A resource filed under the wrong patient and moved changes both of them.
      ...patientsOf([...telling, ...facts, ...replaced.values(), ...replacedFacts.values()]),
    ]);
    await touchPatients(trx, [...touched], changes.demographics, options);
    await markChecked(trx, changes.checked ?? []);
    const newcomers = patientsOf(telling).filter((id) => !numbers.has(id));
    for (const [id, number] of await findPatientNumbers(trx, newcomers)) numbers.set(id, number);
    await saveDocuments(trx, packed, changes.added, numbers);
    await saveFacts(trx, facts);
    return [...touched];
  });
}

/** Marks patients as changed, so that caches, the chart and the registry follow. */
export async function touchPatients(
  db: Database,
  ids: readonly string[],
  demographics?: Changes['demographics'],
  { syncGraceMs = SYNC_GRACE_MS, isUnchecked = false }: SaveOptions = {},
): Promise<void> {
  const syncDue = instantIn(syncGraceMs);
  // A patient who is erased and comes back must not repeat a revision that a cache still holds.
  const revision = 1 + Math.floor(Math.random() * 2 ** 30);
  // Every transaction takes its row locks in this order, so none deadlocks.
  const rows = [...new Set(ids)].sort().map((id) => {
    const known = demographics?.get(id);
    const body = known ? JSON.stringify(known) : null;
    return {
      id,
      body,
      revision,
      sync_due: syncDue,
      summary_due: STALE,
      unchecked: Number(isUnchecked),
    };
  });
  await upsertPatients(db, rows);
}

/** Notes that every list which could exclude these patients has been had. */
export async function markChecked(db: Database, ids: readonly string[]): Promise<void> {
  await setChecked(db, ids);
}

/** Notes that a record which could exclude these patients, if still unchecked, made no sense. */
export async function markDamaged(db: Database, ids: readonly string[]): Promise<void> {
  for (const batch of inBatches(ids)) {
    await db
      .updateTable('patients')
      .set({ unchecked: 2 })
      .where('id', 'in', batch)
      .where('unchecked', '=', 1)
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
    let deleted = numDeletedRows;
    for (const table of PATIENT_TABLES) {
      const query = trx.deleteFrom(table).where('patient_id', '=', id);
      deleted += (await query.executeTakeFirstOrThrow()).numDeletedRows;
    }
    return deleted > 0n;
  });
  // The old pages would otherwise stay in the write-ahead log.
  if (engineOf(db) === 'sqlite') await sql`pragma wal_checkpoint(truncate)`.execute(db);
  return wasKnown;
}

function patientsOf(items: readonly { readonly patientId: string }[]): string[] {
  return [...new Set(items.map(({ patientId }) => patientId))];
}

function referencesOf(items: readonly { readonly reference: string }[]): string[] {
  return items.map(({ reference }) => reference);
}

async function saveFacts(db: Database, facts: readonly ChartFact[]): Promise<void> {
  const rows = facts.map((fact) => ({
    reference: fact.reference,
    patient_id: fact.patientId,
    updated_at: fact.updatedAt ?? null,
    body: JSON.stringify(fact),
  }));
  await upsertFacts(db, rows);
}
