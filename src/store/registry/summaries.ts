import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql, type Insertable, type SelectQueryBuilder } from 'kysely';
import type { Day } from '../../clinical/calendar.ts';
import { inBatches } from '../batches.ts';
import { STALE } from '../changes.ts';
import type { Store } from '../index.ts';
import type { Database, Engine, Tables } from '../tables.ts';
import { walkPatients } from '../walks.ts';
import { SUMMARY_TABLES, type RegistryTables } from './tables.ts';

type SummaryTable = (typeof SUMMARY_TABLES)[number];
export type SummaryRows = { readonly [Table in SummaryTable]?: readonly RegistryTables[Table][] };

export interface Summary {
  readonly patientId: string;
  /** Of the record that the rows were made from. */
  readonly revision: number;
  readonly holdsUntil?: Day;
  readonly rows: SummaryRows;
}

/** Makes every patient due whose rows were made under other rules. */
export async function expireOtherRules({ db, engine }: Store, rules: string): Promise<void> {
  const outdated = db
    .selectFrom('registry_patients')
    .select('patient_id')
    // Two ranges can use the index, and "not equal" cannot.
    .where((where) => where.or([where('rules', '<', rules), where('rules', '>', rules)]));
  if (!(await outdated.limit(1).executeTakeFirst())) return;
  // Short statements, so that no hook waits long for a lock.
  for await (const batch of walkPatients(db, 100)) {
    const rows = await outdated.where('patient_id', 'in', batch).execute();
    const ids = rows.map((row) => row.patient_id);
    if (ids.length > 0) {
      const free = unlockedPatients(db, engine, ids).select('id');
      await db
        .updateTable('patients')
        .set({ summary_due: STALE })
        .where('id', 'in', free)
        .execute();
    }
    await nextTurn();
  }
}

export async function findAnyRules(db: Database): Promise<string | undefined> {
  const row = await db.selectFrom('registry_patients').select('rules').limit(1).executeTakeFirst();
  return row?.rules;
}

/** The patients whose rows are stale, `size` at a time and each time from further on. */
export async function* walkDueSummaries(
  db: Database,
  today: Day,
  size: number,
): AsyncGenerator<string[]> {
  const due = db
    .selectFrom('patients')
    .select(['id', 'summary_due'])
    .where('summary_due', '<=', today)
    .orderBy('summary_due')
    .orderBy('id')
    .limit(size);
  let rows = await due.execute();
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    yield rows.map(({ id }) => id);
    const isFurther = sql<boolean>`(summary_due, id) > (${last.summary_due}, ${last.id})`;
    rows = await due.where(isFurther).execute();
  }
}

/** Those `among` some patients whose rows are stale. */
export async function listDueSummaries(
  db: Database,
  today: Day,
  among: readonly string[],
): Promise<string[]> {
  const rows = await db
    .selectFrom('patients')
    .select(['id', 'summary_due'])
    .where('id', 'in', among)
    .execute();
  return rows.filter(({ summary_due: due }) => due !== null && due <= today).map(({ id }) => id);
}

export async function countDueSummaries(db: Database, today: Day): Promise<number> {
  const { patients } = await db
    .selectFrom('patients')
    .select(({ fn }) => fn.countAll<number>().as('patients'))
    .where('summary_due', '<=', today)
    .executeTakeFirstOrThrow();
  return patients;
}

/** Leaves out, and so leaves due, any patient who has changed since the record was loaded. */
export function saveSummaries({ db, engine }: Store, all: readonly Summary[]): Promise<number> {
  return db.transaction().execute(async (trx) => {
    const patients = await unlockedPatients(trx, engine, idsOf(all))
      .select(['id', 'revision'])
      .execute();
    const revisions = new Map(patients.map(({ id, revision }) => [id, revision]));
    const fresh = all.filter(({ patientId, revision }) => revisions.get(patientId) === revision);
    if (fresh.length === 0) return 0;

    const ids = idsOf(fresh);
    for (const table of SUMMARY_TABLES) {
      await trx.deleteFrom(table).where('patient_id', 'in', ids).execute();
    }
    await insertSummaryRows(
      trx,
      fresh.map(({ rows }) => rows),
    );
    const dues = fresh.map(
      ({ patientId, holdsUntil = null }) => sql`(${patientId}, ${holdsUntil})`,
    );
    await sql`with due (id, day) as (values ${sql.join(dues)})
      update patients set summary_due = due.day from due where patients.id = due.id`.execute(trx);
    return fresh.length;
  });
}

export async function insertSummaryRows(db: Database, sets: readonly SummaryRows[]): Promise<void> {
  for (const table of SUMMARY_TABLES) {
    const rows = sets
      .flatMap((set): readonly Insertable<RegistryTables[SummaryTable]>[] => set[table] ?? [])
      .map(withoutNulls);
    for (const batch of inBatches(rows)) await db.insertInto(table).values(batch).execute();
  }
}

/** The fingerprint at which each of these patients' documents was dismissed, by reference. */
export async function loadDismissals(
  db: Database,
  patientIds: readonly string[],
): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('dismissals')
    .select(['reference', 'fingerprint'])
    .where('patient_id', 'in', patientIds)
    .execute();
  return new Map(rows.map(({ reference, fingerprint }) => [reference, fingerprint]));
}

/** Never waiting for a patient's row rules out a deadlock with whoever is changing it. */
function unlockedPatients(
  db: Database,
  engine: Engine,
  ids: readonly string[],
): SelectQueryBuilder<Tables, 'patients', object> {
  const patients = db.selectFrom('patients').where('id', 'in', ids);
  return engine === 'postgres' ? patients.forUpdate().skipLocked() : patients;
}

/** PostgreSQL refuses a null character in text, and one would hold up a whole batch. */
function withoutNulls<Row extends object>(row: Row): Row {
  const hasNull = (value: unknown): value is string =>
    typeof value === 'string' && value.includes('\0');
  if (!Object.values(row).some(hasNull)) return row;
  const cells = Object.entries(row).map(([column, value]) => [
    column,
    hasNull(value) ? value.replaceAll('\0', '') : value,
  ]);
  return Object.fromEntries(cells) as Row;
}

function idsOf(summaries: readonly Summary[]): string[] {
  return summaries.map(({ patientId }) => patientId);
}
