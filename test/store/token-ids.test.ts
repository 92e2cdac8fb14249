import { describe, expect, test } from '@jest/globals';
import { createTokenIdClaims, forgetExpiredTokenIds } from '../../src/store/token-ids.ts';
import { ENGINES, openTestStore } from '../support/databases.ts';

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000);

describe.each(ENGINES)('on %s', (engine) => {
  test("accepts an issuer's id once, across processes", async () => {
    const first = await openTestStore(engine);
    const second = await openTestStore(engine, first.url);
    const [one, other] = [createTokenIdClaims(first.db), createTokenIdClaims(second.db)];
    const answers = await Promise.all(
      [one, one, other].map((claim) => claim('ehr', 'id', inHours(1))),
    );
    expect(answers.filter(Boolean)).toHaveLength(1);
    expect(await one('another ehr', 'id', inHours(1))).toBe(true);
  });

  test('forgets only ids that expired long ago', async () => {
    const { db } = await openTestStore(engine);
    const claim = createTokenIdClaims(db);
    const claimBoth = () =>
      Promise.all([claim('ehr', 'old', inHours(-1)), claim('ehr', 'new', inHours(0))]);
    await claimBoth();
    await forgetExpiredTokenIds(db);
    expect(await claimBoth()).toEqual([true, false]);
  });
});
