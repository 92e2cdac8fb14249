import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { SCRATCH, type Connection } from './connection.ts';
import { SqliteJobs } from './jobs/sqlite-jobs.ts';
import type { Tables } from './tables.ts';

/** Long enough to sit out another process's batch. */
const BUSY_TIMEOUT_MS = 30_000;
const CACHE_KILOBYTES = 48 * 1024;
const PAGES_A_CHECKPOINT = 16_000;

export async function connectSqlite(path: string): Promise<Connection> {
  // The file holds patient data, and SQLite would create it readable by all.
  const isNamed = path !== ':memory:' && path !== SCRATCH;
  if (isNamed && !existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  const file = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  await useWriteAheadLog(file);
  file.pragma('synchronous = NORMAL');
  // Ids are scattered, so each commit of a backfill changes pages all over the indexes.
  file.pragma(`cache_size = -${CACHE_KILOBYTES}`);
  file.pragma(`wal_autocheckpoint = ${PAGES_A_CHECKPOINT}`);
  // A statement that adds many rows keeps a copy of each page that it changes, by default in a file.
  if (isNamed) file.pragma('temp_store = MEMORY');
  // An erased patient's words must not linger in free pages.
  file.pragma('secure_delete = ON');
  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    // A deferred transaction that reads first fails at once when another process is writing.
    memoMethod: (sql) => file.prepare(sql === 'begin' ? 'begin immediate' : sql) as SqliteStatement,
  });
  const dialect = new SqliteDialect({
    database: { prepare: (sql) => statements.memo(sql), close: () => file.close() },
  });
  const db = new Kysely<Tables>({ dialect });
  return { db, openJobs: () => Promise.resolve(new SqliteJobs(db)) };
}

/** SQLite does not wait for this change's lock, so processes that start together must. */
async function useWriteAheadLog(file: Sqlite.Database): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      file.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || Date.now() > deadline) throw error;
      await sleep(20 * Math.random());
    }
  }
}
