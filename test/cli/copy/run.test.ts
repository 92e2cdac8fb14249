import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { sql } from 'kysely';
import { generatePatients } from '../../../src/demo/patients/index.ts';
import { refreshSummaries } from '../../../src/pipeline/summaries/index.ts';
import { createAudit } from '../../../src/store/audit.ts';
import type { Database } from '../../../src/store/index.ts';
import { today } from '../../support/chart.ts';
import { createDatabase, describePostgres, openTestStore } from '../../support/databases.ts';
import { spawnGleaner } from '../../support/gleaner-process.ts';
import { openTestGleaner, storeResources } from '../../support/stored-charts.ts';

const copy = (file: string, url: string) =>
  spawnGleaner(['copy', file], { GLEANER_DATABASE_URL: url }).ended;
const refusal = (words: string) => ({ code: 2, output: expect.stringContaining(words) });
const EVENT = { actor: 'invented', action: 'hook' };

async function rowsOf(db: Database, table: string) {
  const { rows } = await sql`select * from ${sql.table(table)}`.execute(db);
  return rows.map((row) => JSON.stringify(row)).sort();
}

async function openBoth() {
  const source = await openTestStore('sqlite');
  await createAudit(source.db)(EVENT);
  return { source, target: await openTestStore('postgres') };
}

describePostgres('into PostgreSQL', () => {
  test('copies every row and job, and numbers new rows after them', async () => {
    const file = await createDatabase('sqlite');
    const gleaner = await openTestGleaner(file);
    await storeResources(gleaner, generatePatients(150, 1, today()));
    await refreshSummaries(gleaner);
    await gleaner.audit(EVENT);
    await gleaner.queue.add([{ type: 'read', patientId: 'a' }], 60_000);
    await gleaner.close();
    const url = await createDatabase('postgres');

    expect(await copy(file, url)).toEqual({
      code: 0,
      output: expect.stringMatching(/ 150 +patients/),
    });
    const source = await openTestStore('sqlite', file);
    const target = await openTestStore('postgres', url);
    const tables = await source.db.introspection.getTables();
    for (const { name } of tables.filter((table) => table.name !== 'jobs')) {
      expect(await rowsOf(target.db, name)).toEqual(await rowsOf(source.db, name));
    }
    expect((await target.jobs.claim(5)).map(({ key }) => key)).toEqual(['read/a']);
    await createAudit(target.db)(EVENT);
    expect(await rowsOf(target.db, 'audit')).toHaveLength(2);
  });

  test('refuses a file that is in use, and then a target that holds data', async () => {
    const { source, target } = await openBoth();
    expect(await copy(source.url, target.url)).toEqual(refusal('has the SQLite file open'));
    await source.close();
    await target.db.insertInto('token_ids').values({ id: 'a', expires_at: '2999' }).execute();
    expect(await copy(source.url, target.url)).toEqual(refusal('already holds data'));
    expect(await rowsOf(target.db, 'audit')).toEqual([]);
  });

  test.each([
    ['a row goes missing', 'do instead nothing', 2, 'has 1 rows in the file and 0'],
    ['a statement fails', 'do also select 1 / length(new.id)', 1, 'A database failed'],
  ])('leaves the target empty when %s', async (_case, rule, code, words) => {
    const { source, target } = await openBoth();
    await source.db.insertInto('token_ids').values({ id: '', expires_at: '2999' }).execute();
    await source.close();
    await sql.raw(`create rule fault as on insert to token_ids ${rule}`).execute(target.db);
    expect(await copy(source.url, target.url)).toEqual({
      code,
      output: expect.stringContaining(words),
    });
    expect(await rowsOf(target.db, 'audit')).toEqual([]);
  });

  test('makes no store of a mistyped path', async () => {
    const file = await createDatabase('sqlite');
    expect(await copy(file, await createDatabase('postgres'))).toEqual(refusal('does not exist'));
    expect(existsSync(file)).toBe(false);
  });
});

test('copies only into PostgreSQL', async () => {
  const { url } = await openTestStore('sqlite');
  expect(await copy(url, url)).toEqual(refusal('Set GLEANER_DATABASE_URL to the postgres://'));
});
