import { describe, expect, test } from '@jest/globals';
import { createAudit, readAudit } from '../../src/store/audit.ts';
import { findCard, saveFeedback } from '../../src/store/feedback.ts';
import { loadRecord } from '../../src/store/records.ts';
import { ENGINES, openTestStore } from '../support/databases.ts';

describe.each(ENGINES)('on %s', (engine) => {
  test("reads back one patient's events in order, past a page", async () => {
    const { db } = await openTestStore(engine);
    const audit = createAudit(db);
    const details = Array.from({ length: 1100 }, (_, index) => String(index));
    await Promise.all([
      audit({ actor: 'a NUL \0 fails no other event', action: 'hook', patientId: 'b' }),
      ...details.map((detail) => audit({ actor: 'x', action: 'hook', patientId: 'a', detail })),
    ]);
    const found = [];
    for await (const { detail } of readAudit(db, { patientId: 'a' })) found.push(detail);
    expect(found).toEqual(details);
  });

  test('remembers a shown card, and keeps the latest feedback on it', async () => {
    const { db } = await openTestStore(engine);
    const card = { id: 'card', topic: 'screeningDue' };
    await createAudit(db)({ actor: 'x', action: 'hook', patientId: 'a', card });
    expect(await findCard(db, 'card')).toMatchObject({ ...card, patient_id: 'a' });
    for (const year of ['2025', '2027', '2026']) {
      await saveFeedback(db, {
        card_id: 'card',
        patient_id: 'a',
        topic: card.topic,
        outcome: 'overridden',
        reason: null,
        comment: null,
        given_at: year,
        silent_until: `${year}-12-31`,
      });
    }
    expect((await loadRecord(db, 'a')).silences).toEqual([
      { topic: card.topic, until: '2027-12-31' },
    ]);
  });
});
