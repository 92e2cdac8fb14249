import { Kysely, sql } from 'kysely';
import { postgresDialect, sqliteDialect } from './dialects.ts';
import { migrate } from './migrations/index.ts';
import type { Database, Engine, Tables } from './tables.ts';

export type { Database } from './tables.ts';

export interface Store {
  readonly db: Database;
  readonly engine: Engine;
  close(): Promise<void>;
}

/** A wrong setting as far as the user is concerned. The message holds no password. */
export class StoreError extends Error {
  override readonly name = 'SettingsError';
}

/** Opens a SQLite file or a `postgres://` database, and brings its tables up to date. */
export async function openStore(url: string): Promise<Store> {
  const engine: Engine = /^postgres(?:ql)?:\/\//i.test(url) ? 'postgres' : 'sqlite';
  let db: Database | undefined;
  try {
    const dialect = await (engine === 'sqlite' ? sqliteDialect(url) : postgresDialect(url));
    const opened = (db = new Kysely<Tables>({ dialect }));
    await migrate(opened, engine);
    return { db: opened, engine, close: () => opened.destroy() };
  } catch (error) {
    await db?.destroy();
    throw new StoreError(`Cannot open the database in GLEANER_DATABASE_URL: ${causeOf(error)}`, {
      cause: error,
    });
  }
}

export async function ping(db: Database): Promise<void> {
  await sql`select 1`.execute(db);
}

function causeOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  if (/previously executed migration .* is missing/.test(message)) {
    return 'a newer version of Gleaner wrote it.';
  }
  return message || String(code);
}
