import type {
  ChartDocument,
  ChartFact,
  Correction,
  Demographics,
  PatientRecord,
} from '../clinical/record.ts';
import { inBatches } from './batches.ts';
import * as select from './record-statements.ts';
import type { Database, PatientRow } from './tables.ts';

export interface StoredRecord extends PatientRecord {
  /** 0 for a patient who is not in the store. */
  readonly revision: number;
  /** A list that can exclude the patient has never been had. */
  readonly isUnchecked: boolean;
  /** The Observations that Gleaner wrote, which are never evidence. */
  readonly ownObservations: ReadonlySet<string>;
}

export type PatientStatus = Pick<PatientRow, 'revision' | 'sync_due' | 'sync_problem'>;

export async function loadRecord(db: Database, id: string): Promise<StoredRecord> {
  const [record] = await loadRecords(db, [id]);
  return record ?? emptyRecord(id);
}

export function emptyRecord(id: string): StoredRecord {
  return {
    id,
    revision: 0,
    isUnchecked: true,
    documents: [],
    facts: [],
    corrections: [],
    silences: [],
    ownObservations: new Set(),
  };
}

/**
 * Takes a few hundred ids at most. The revisions are read first, so a change made meanwhile
 * leaves a record looking older than it is, never newer.
 */
export async function loadRecords(
  db: Database,
  ids: readonly string[],
  { withoutSilent = false } = {},
): Promise<StoredRecord[]> {
  const patients = await select.patients(db, ids);
  if (patients.length === 0) return [];
  const numbers = patients.map(({ number }) => number);
  const [documents, facts, corrections, silences, written] = await Promise.all([
    (withoutSilent ? select.tellingDocuments : select.documents)(db, numbers).then((rows) =>
      Map.groupBy(parseAll<ChartDocument>(rows), ({ patientId }) => patientId),
    ),
    select.facts(db, ids).then(byPatient),
    select.corrections(db, ids).then(byPatient),
    select.silences(db, ids).then(byPatient),
    select.written(db, ids).then(byPatient),
  ]);
  return patients.map(({ id, body, revision, unchecked }) => {
    const ownObservations = new Set(
      written.get(id)?.map((row) => `Observation/${row.observation_id}`),
    );
    return {
      id,
      revision,
      isUnchecked: unchecked > 0,
      demographics: body === null ? undefined : (JSON.parse(body) as Demographics),
      documents: documents.get(id) ?? [],
      facts: parseAll<ChartFact>(facts.get(id)).filter(
        ({ reference }) => !ownObservations.has(reference),
      ),
      corrections: parseAll<Correction>(corrections.get(id)),
      silences: (silences.get(id) ?? []).flatMap(({ topic, silent_until: until }) =>
        until ? { topic, until } : [],
      ),
      ownObservations,
    };
  });
}

/** Has a key for each of these patients who is in the store. */
export async function findStatuses(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, PatientStatus>> {
  return new Map((await select.statuses(db, ids)).map(({ id, ...status }) => [id, status]));
}

export async function findStatus(db: Database, id: string): Promise<PatientStatus | undefined> {
  return (await findStatuses(db, [id])).get(id);
}

/** The stored documents and facts among these references, whoever they belong to. */
export async function findByReference<Table extends 'documents' | 'facts'>(
  db: Database,
  table: Table,
  references: readonly string[],
): Promise<Map<string, Table extends 'documents' ? ChartDocument : ChartFact>> {
  const rows = await select.byReference[table](db, references);
  return new Map(rows.map(({ reference, body }) => [reference, JSON.parse(body)]));
}

/** Has a key for each of these patients who is in the store. */
export async function findDemographics(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, Demographics | undefined>> {
  const found = new Map<string, Demographics | undefined>();
  for (const batch of inBatches(ids)) {
    const query = db.selectFrom('patients').select(['id', 'body']).where('id', 'in', batch);
    for (const { id, body } of await query.execute()) {
      found.set(id, body === null ? undefined : (JSON.parse(body) as Demographics));
    }
  }
  return found;
}

export async function countWithoutDemographics(db: Database): Promise<number> {
  const { patients } = await db
    .selectFrom('patients')
    .select(({ fn }) => fn.countAll<number>().as('patients'))
    .where('body', 'is', null)
    .executeTakeFirstOrThrow();
  return patients;
}

function byPatient<Row extends { patient_id: string }>(rows: readonly Row[]): Map<string, Row[]> {
  return Map.groupBy(rows, (row) => row.patient_id);
}

function parseAll<Body>(rows: readonly { body: string }[] = []): Body[] {
  return rows.map(({ body }) => JSON.parse(body) as Body);
}
