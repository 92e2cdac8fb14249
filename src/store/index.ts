import { sql } from 'kysely';
import { engineOfUrl, type Connection } from './connection.ts';
import type { JobTable } from './jobs/job-table.ts';
import { migrate } from './migrations/index.ts';
import type { Database, Engine } from './tables.ts';

export type { Database } from './tables.ts';

export interface Store {
  readonly db: Database;
  readonly engine: Engine;
  readonly jobs: JobTable;
  close(): Promise<void>;
}

/** A wrong setting as far as the user is concerned. The message holds no password. */
export class StoreError extends Error {
  override readonly name = 'SettingsError';
}

/** Opens a SQLite file or a `postgres://` database, and brings its tables up to date. */
export async function openStore(
  url: string,
  label = 'the database in GLEANER_DATABASE_URL',
): Promise<Store> {
  const engine = engineOfUrl(url);
  let connection: Connection | undefined;
  try {
    connection = await connect(engine, url);
    const { db } = connection;
    await migrate(db, engine);
    const jobs = await connection.openJobs();
    return {
      db,
      engine,
      jobs,
      async close() {
        await jobs.close?.();
        await db.destroy();
      },
    };
  } catch (error) {
    await connection?.db.destroy();
    throw new StoreError(`Cannot open ${label}: ${causeOf(error)}`, { cause: error });
  }
}

export async function ping(db: Database): Promise<void> {
  await sql`select 1`.execute(db);
}

async function connect(engine: Engine, url: string): Promise<Connection> {
  if (engine === 'postgres') return (await import('./postgres.ts')).connectPostgres(url);
  // Taken for a path, another kind of address would be quoted in an error, or become a file's name.
  if (/:\/\/|\b(?:host|dbname|password)=/i.test(url)) {
    throw new Error('it must be a file path or a postgres:// URL.');
  }
  return (await import('./sqlite.ts')).connectSqlite(url);
}

function causeOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  if (/previously executed migration .* is missing/.test(message)) {
    return 'a newer version of Gleaner wrote it.';
  }
  if (code === 'ENOENT') return 'its folder does not exist.';
  return message || String(code);
}
