import { describe, expect, test } from '@jest/globals';
import { statement } from '../../src/store/statement.ts';
import { ENGINES, openTestStore } from '../support/databases.ts';

const insert = statement((db, rows: readonly { name: string; value: string }[]) =>
  db.insertInto('secrets').values(rows),
);
const select = statement((db, names: readonly string[]) =>
  db.selectFrom('secrets').select('value').where('name', 'in', names).orderBy('name'),
);

describe.each(ENGINES)('on %s', (engine) => {
  test('each run of a statement has its own values', async () => {
    const { db } = await openTestStore(engine);
    for (const name of ['a', 'b', 'c']) await insert(db, [{ name, value: `of ${name}` }]);
    expect(await select(db, ['a'])).toEqual([{ value: 'of a' }]);
    expect(await select(db, ['b'])).toEqual([{ value: 'of b' }]);
    expect(await select(db, ['c', 'a'])).toEqual([{ value: 'of a' }, { value: 'of c' }]);
  });

  test('a statement with a parameter of its own is refused', async () => {
    const { db } = await openTestStore(engine);
    const limited = statement((on, names: readonly string[]) =>
      on.selectFrom('secrets').select('value').where('name', 'in', names).limit(1),
    );
    await expect(limited(db, ['a'])).rejects.toThrow('not the values of its list');
  });
});
