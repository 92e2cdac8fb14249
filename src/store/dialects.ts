import { closeSync, openSync } from 'node:fs';
import { PostgresDialect, SqliteDialect, type Dialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';

/** Long enough to sit out another process's batch. */
const BUSY_TIMEOUT_MS = 30_000;

export async function sqliteDialect(path: string): Promise<Dialect> {
  const { default: Sqlite } = await import('better-sqlite3');
  // The file holds patient data, and SQLite would create it readable by all.
  if (path !== ':memory:') closeSync(openSync(path, 'a', 0o600));
  const file = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  file.pragma('journal_mode = WAL');
  file.pragma('synchronous = NORMAL');
  // An erased patient's words must not linger in free pages.
  file.pragma('secure_delete = ON');
  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    // A deferred transaction that reads first fails at once when another process is writing.
    memoMethod: (sql) => file.prepare(sql === 'begin' ? 'begin immediate' : sql) as SqliteStatement,
  });
  return new SqliteDialect({
    database: { prepare: (sql) => statements.memo(sql), close: () => file.close() },
  });
}

export async function postgresDialect(url: string): Promise<Dialect> {
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString: url, types, connectionTimeoutMillis: 10_000 });
  // An idle connection that drops is replaced; without a listener it would end the process.
  pool.on('error', () => {});
  return new PostgresDialect({ pool });
}
