import { describe, expect, test } from '@jest/globals';
import { flagRaisedUntil, lowerFlag, raiseFlag, takeLease } from '../../src/store/leases.ts';
import { ENGINES, openTestStore } from '../support/databases.ts';

describe.each(ENGINES)('on %s', (engine) => {
  test('one holder at a time has a lease', async () => {
    const { db } = await openTestStore(engine);
    const leases = (await Promise.all([1, 2, 3, 4].map(() => takeLease(db, 'a')))).filter(Boolean);
    expect(leases).toHaveLength(1);
    await leases[0]!.release();
    const next = await takeLease(db, 'a');
    expect(() => next!.assertHeld()).not.toThrow();
    await next!.release();
  });

  test('a holder whose lease was taken over can neither write nor release it', async () => {
    const { db } = await openTestStore(engine);
    const stalled = await takeLease(db, 'a');
    await db.updateTable('leases').set({ expires_at: '0' }).execute();
    const successor = await takeLease(db, 'a');
    await expect(stalled!.transaction(() => Promise.resolve())).rejects.toThrow('ran out');
    await stalled!.release();
    expect(await takeLease(db, 'a')).toBeUndefined();
    await successor!.release();
  });

  test('a flag stays up until it is lowered or runs out', async () => {
    const { db } = await openTestStore(engine);
    await raiseFlag(db, 'past', -1);
    await raiseFlag(db, 'up', 3_600_000);
    expect(await flagRaisedUntil(db, 'past')).toBeUndefined();
    const hours = (Date.parse((await flagRaisedUntil(db, 'up'))!) - Date.now()) / 3_600_000;
    expect(hours).toBeCloseTo(1, 1);
    await lowerFlag(db, 'up');
    expect(await flagRaisedUntil(db, 'up')).toBeUndefined();
  });
});
