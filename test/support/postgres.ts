import { randomUUID } from 'node:crypto';
import pg from 'pg';

export const SERVER_URL = process.env.GLEANER_TEST_POSTGRES_URL;

export async function createPostgresDatabase() {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await administer(`create database ${name}`);
  const url = new URL(SERVER_URL!);
  url.pathname = name;
  return { url: url.href, drop: () => administer(`drop database ${name} with (force)`) };
}

/** Ends every connection to a database, as a restart or a failover does. */
export function cutConnections(url: string) {
  return administer('select pg_terminate_backend(pid) from pg_stat_activity where datname = $1', [
    new URL(url).pathname.slice(1),
  ]);
}

async function administer(statement: string, values?: string[]) {
  const client = new pg.Client(SERVER_URL);
  await client.connect();
  try {
    await client.query(statement, values);
  } finally {
    await client.end();
  }
}
