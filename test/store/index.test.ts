import { describe, expect, test } from '@jest/globals';
import { ping } from '../../src/store/index.ts';
import { ENGINES, openTestStore } from '../support/databases.ts';

describe.each(ENGINES)('on %s', (engine) => {
  test('opens a new database, and opens it again', async () => {
    const { url } = await openTestStore(engine);
    const { db } = await openTestStore(engine, url);
    await expect(ping(db)).resolves.toBeUndefined();
  });
});
