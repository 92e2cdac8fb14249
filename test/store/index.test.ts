import { statSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { sql } from 'kysely';
import { openStore, ping } from '../../src/store/index.ts';
import { createDatabase, describePostgres, ENGINES, openTestStore } from '../support/databases.ts';
import { cutConnections } from '../support/postgres.ts';
import { until } from '../support/until.ts';

describe.each(ENGINES)('on %s', (engine) => {
  test('keeps what an earlier opening stored', async () => {
    const { url, jobs } = await openTestStore(engine);
    await jobs.add([{ key: 'a', body: '{}', priority: 0 }], 0);
    const later = await openTestStore(engine, url);
    expect((await later.jobs.count()).waiting).toBe(1);
  });

  test("refuses a newer version's database", async () => {
    const { url, db } = await openTestStore(engine);
    await sql`insert into kysely_migration values ('999-later', '2999-01-01')`.execute(db);
    await expect(openStore(url)).rejects.toThrow('a newer version of Gleaner wrote it');
  });
});

test('only its owner can read a SQLite store', async () => {
  const { url } = await openTestStore('sqlite');
  expect([url, `${url}-wal`].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
});

test('names the cause when a path is no database', async () => {
  const path = await createDatabase('sqlite');
  await expect(openStore(`${path}/gleaner.db`)).rejects.toThrow('its folder does not exist');
  writeFileSync(path, 'id,text\n1,a table of notes');
  await expect(openStore(path)).rejects.toThrow('file is not a database');
});

test.each(['mysql://me:secret@db/gleaner', 'host=db password=secret'])(
  'refuses %s without repeating it',
  async (url) => {
    await expect(openStore(url)).rejects.toThrow(
      /URL: it must be a file path or a postgres:\/\/ URL.$/,
    );
  },
);

describePostgres('PostgreSQL', () => {
  test('is migrated by many at once', async () => {
    const url = await createDatabase('postgres');
    const stores = await Promise.all(
      Array.from({ length: 8 }, () => openTestStore('postgres', url)),
    );
    await Promise.all(
      stores.map(({ jobs }, key) => jobs.add([{ key: `${key}`, body: '{}', priority: 0 }], 0)),
    );
    expect((await stores[0].jobs.count()).waiting).toBe(8);
  });

  test('fails a transaction whose connection is cut, and connects again', async () => {
    const { db, url } = await openTestStore('postgres');
    const interrupted = db.transaction().execute(async (trx) => {
      await cutConnections(url);
      await until(() => ping(trx).then(() => false));
    });
    await expect(interrupted).rejects.toThrow(/connection/i);
    await until(() =>
      ping(db).then(
        () => true,
        () => false,
      ),
    );
  });

  test('does not repeat a wrong password', async () => {
    const url = new URL(await createDatabase('postgres'));
    url.password = 'mistyped';
    const error = await openStore(url.href).catch((caught) => caught);
    expect(error.message).toMatch(/password authentication failed/);
    expect(error.message).not.toContain('mistyped');
  });
});
