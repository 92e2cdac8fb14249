// One suite for both databases:
//   describe.each(ENGINES)('on %s', (engine) => test('…', async () => await openTestStore(engine)));
// PostgreSQL joins in under `.ci/postgres npm test`. What a test opens here is removed after it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe } from '@jest/globals';
import { openStore } from '../../src/store/index.ts';
import type { Engine } from '../../src/store/tables.ts';
import { createPostgresDatabase, SERVER_URL } from './postgres.ts';

export const ENGINES: Engine[] = SERVER_URL ? ['sqlite', 'postgres'] : ['sqlite'];
export const describePostgres = SERVER_URL ? describe : describe.skip;

const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** The last to be added runs first, so a database outlives what uses it. */
export function afterThisTest(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

/** An empty database, as a value for GLEANER_DATABASE_URL. */
export async function createDatabase(engine: Engine) {
  if (engine === 'sqlite') {
    const folder = mkdtempSync(join(tmpdir(), 'gleaner-'));
    afterThisTest(() => rmSync(folder, { recursive: true }));
    return join(folder, 'gleaner.db');
  }
  const { url, drop } = await createPostgresDatabase();
  afterThisTest(drop);
  return url;
}

/** Give the `url` of an earlier store to stand in for a second process. */
export async function openTestStore(engine: Engine, existingUrl?: string) {
  const url = existingUrl ?? (await createDatabase(engine));
  const store = await openStore(url);
  afterThisTest(() => store.close());
  return { ...store, url };
}
