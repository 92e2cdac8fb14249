import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { describeError } from '../../runtime/log.ts';
import { isUrl } from '../../runtime/settings-values.ts';
import { engineOfUrl } from '../../store/connection.ts';
import { fix, ok, type Result } from './result.ts';

const SUBJECT = 'Database';
const CONNECT_TIMEOUT_MS = 10_000;
const MEANING_OF_CODE: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist',
  EACCES: 'this user may not write there',
  EROFS: 'the file system is read-only',
  SQLITE_NOTADB: 'the file is not a SQLite database',
  SQLITE_CANTOPEN: 'it is a folder, or a file that cannot be opened',
  ECONNREFUSED: 'nothing listens at that address',
  ENOTFOUND: 'the host is unknown',
  '28P01': 'the user or password is wrong',
  '28000': 'the user may not connect',
  '3D000': 'the database does not exist',
};

/** Opening the store would create or migrate it, so this goes to the driver. */
export async function checkDatabase(url: string): Promise<Result> {
  try {
    if (engineOfUrl(url) === 'postgres') return await checkPostgres(url);
    if (!isUrl(url)) return checkSqlite(resolve(url));
    return fix(SUBJECT, 'GLEANER_DATABASE_URL must be a file path or a postgres:// URL.');
  } catch (error) {
    const { code = 'no connection' } = describeError(error);
    return fix(SUBJECT, `GLEANER_DATABASE_URL cannot be used: ${MEANING_OF_CODE[code] ?? code}.`);
  }
}

function checkSqlite(path: string): Result {
  accessSync(dirname(path), constants.W_OK);
  if (!existsSync(path)) return ok(SUBJECT, `SQLite will create ${path}.`);
  accessSync(path, constants.W_OK);
  const database = new Sqlite(path, { fileMustExist: true });
  try {
    database.pragma('schema_version');
    return ok(SUBJECT, `SQLite at ${path}.`);
  } finally {
    database.close();
  }
}

async function checkPostgres(connectionString: string): Promise<Result> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  try {
    await client.connect();
    const { rows } = await client.query<{ allowed: boolean | null }>(
      `select has_schema_privilege(current_schema(), 'CREATE') and (to_regnamespace('gleaner_queue')
        is not null or has_database_privilege(current_database(), 'CREATE')) as allowed`,
    );
    if (rows[0]?.allowed) return ok(SUBJECT, 'PostgreSQL accepts the connection.');
    return fix(
      SUBJECT,
      'The PostgreSQL user may not create tables. Make it the owner of the database.',
    );
  } finally {
    await client.end();
  }
}
