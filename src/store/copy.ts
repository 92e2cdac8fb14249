import { sql, type Kysely } from 'kysely';
import { StoreError, type Store } from './index.ts';
import type { StoredJob } from './jobs/job-table.ts';

type Row = Record<string, unknown>;
/** The tables are those that the file has, so none that is added later can be left behind. */
type AnyDatabase = Kysely<Record<string, Row>>;

export interface CopiedTable {
  readonly table: string;
  readonly rows: number;
}

const ROWS_A_BATCH = 500;

/** Copies every row of a SQLite store into an empty PostgreSQL one, or copies nothing. */
export async function copyStore(
  source: Store,
  target: Store,
  onCopied: (copied: CopiedTable) => void = () => {},
): Promise<void> {
  const from = source.db as unknown as AnyDatabase;
  await lockFile(from);
  const tables = await listTables(from);
  const expected = new Map<string, number>();
  for (const table of tables) expected.set(table, await countRows(from, table));

  await (target.db as unknown as AnyDatabase).transaction().execute(async (to) => {
    // This connection waits while a long queue is copied on another.
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(to);
    await claimEmptyTables(to, tables);
    for (const [table, rows] of expected) {
      if (table === 'jobs') continue;
      for await (const batch of readRows(from, table)) {
        await to.insertInto(table).values(batch).execute();
      }
      assertAllArrived(table, await countRows(to, table), rows);
      onCopied({ table, rows });
    }
    await advanceSequences(to, tables);
    // Outside the transaction, but harmless if it fails: adding a job again changes nothing.
    const rows = await copyJobs(from, target);
    assertAllArrived('jobs', rows, expected.get('jobs'));
    onCopied({ table: 'jobs', rows });
  });
}

/** Whatever a running Gleaner wrote after the copy would be lost. */
async function lockFile(db: AnyDatabase): Promise<void> {
  try {
    await sql`pragma busy_timeout = 500`.execute(db);
    await sql`pragma locking_mode = exclusive`.execute(db);
    await db.transaction().execute(() => Promise.resolve());
  } catch (error) {
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new StoreError('Another process has the SQLite file open. Stop it, then copy.');
  }
}

/** In the order in which they were made, which any reference between them follows. */
async function listTables(db: AnyDatabase): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select name from sqlite_schema
    where type = 'table' and name not glob 'sqlite_*' and name not glob 'kysely_*'
    order by rowid`.execute(db);
  return rows.map(({ name }) => name);
}

async function claimEmptyTables(db: AnyDatabase, tables: readonly string[]): Promise<void> {
  for (const table of tables) {
    const { rows } = await sql<Row>`select to_regclass(quote_ident(${table})) as found`.execute(db);
    if (!rows[0]?.found) throw new StoreError(`The file's table "${table}" is not Gleaner's.`);
    await sql`lock table ${sql.table(table)} in exclusive mode`.execute(db);
    if (await db.selectFrom(table).selectAll().limit(1).executeTakeFirst()) {
      throw new StoreError(
        `The PostgreSQL database already holds data, in its table "${table}". Copy into an empty one.`,
      );
    }
  }
}

async function* readRows(db: AnyDatabase, table: string): AsyncGenerator<Row[]> {
  let batch: Row[] = [];
  for await (const row of db.selectFrom(table).selectAll().stream()) {
    if (batch.push(row) < ROWS_A_BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** Each job starts afresh in pg-boss. Gives how many jobs the target then has. */
async function copyJobs(from: AnyDatabase, { jobs }: Store): Promise<number> {
  for await (const batch of readRows(from, 'jobs')) {
    await jobs.add(
      batch.map(({ key, body, priority }) => ({ key, body, priority }) as StoredJob),
      0,
    );
  }
  const { waiting, running, failed } = await jobs.count();
  return waiting + running + failed;
}

/** New rows must be numbered after the copied ones. */
async function advanceSequences(db: AnyDatabase, tables: readonly string[]): Promise<void> {
  const { rows } = await sql<Record<'table' | 'column' | 'sequence', string>>`
    select attrelid::regclass::text as "table", attname as "column", sequence
    from pg_attribute, pg_get_serial_sequence(attrelid::regclass::text, attname) as sequence
    where attrelid = any(${tables}::regclass[]) and not attisdropped and sequence is not null
  `.execute(db);
  for (const { table, column, sequence } of rows) {
    await sql`select setval(${sequence}, max(${sql.ref(column)})) from ${sql.table(table)}`.execute(
      db,
    );
  }
}

async function countRows(db: AnyDatabase, table: string): Promise<number> {
  const { rows } = await db
    .selectFrom(table)
    .select(({ fn }) => fn.countAll<number>().as('rows'))
    .executeTakeFirstOrThrow();
  return rows;
}

function assertAllArrived(table: string, arrived: number, expected: number | undefined): void {
  if (arrived === expected) return;
  throw new StoreError(
    `"${table}" has ${expected} rows in the file and ${arrived} in PostgreSQL, so the copy was undone.`,
  );
}
