import { randomUUID } from 'node:crypto';
import { note } from '../../support/chart.ts';
import { startClinic, topicOf, type Clinic } from '../../support/service.ts';

let clinic: Clinic;
beforeAll(async () => {
  clinic = await startClinic();
});
afterAll(() => clinic.close());

const smoker = () => clinic.admit((id) => [note(id, 'Current smoker, 30 pack-years.')]);
const send = (...feedback: object[]) => clinic.post('lung-screening/feedback', { feedback });
const override = (card: string, code?: string, outcomeTimestamp = new Date().toISOString()) => ({
  card,
  outcome: 'overridden',
  outcomeTimestamp,
  overrideReason: code && { reason: { code } },
});

async function silentDays(card: string) {
  const rows = await clinic.gleaner.db
    .selectFrom('feedback')
    .selectAll()
    .where('card_id', '=', card)
    .execute();
  return rows.map((row) => Math.round((Date.parse(row.silent_until) - Date.now()) / 86_400_000));
}

test.each([
  ['declined', 365],
  ['doneElsewhere', 365],
  ['notFit', 730],
  ['historyWrong', 90],
  ['constructor', 30],
  [undefined, 30],
])('an override as %s silences that card for that patient for %i days', async (code, days) => {
  const [id, other] = [smoker(), smoker()];
  const { uuid } = await clinic.card(id);
  expect((await send(override(uuid, code), override(uuid, code))).status).toBe(200);
  expect(await silentDays(uuid)).toEqual([days]);
  expect(await clinic.card(id)).toBeUndefined();
  expect(topicOf(await clinic.card(id, {}, 'tobacco-cessation'))).toBe('cessationOffer');
  expect(topicOf(await clinic.card(other))).toBe('screeningDue');
});

test('the card comes back when the silence ends', async () => {
  const id = smoker();
  const { uuid } = await clinic.card(id);
  const longAgo = '2020-01-01T00:00:00.000Z';
  await clinic.gleaner.db
    .updateTable('cards')
    .set({ shown_at: longAgo })
    .where('id', '=', uuid)
    .execute();
  await send(override(uuid, 'declined', longAgo));
  expect(topicOf(await clinic.card(id))).toBe('screeningDue');
});

test.each(['1999-01-01T00:00:00Z', '2999-01-01T00:00:00+02:00'])(
  'a clock that says %s changes no silence',
  async (time) => {
    const { uuid } = await clinic.card(smoker());
    await send(override(uuid, 'declined', time));
    expect(await silentDays(uuid)).toEqual([365]);
  },
);

test('accepting a card undoes its override', async () => {
  const id = smoker();
  const { uuid } = await clinic.card(id);
  await send(override(uuid, 'declined'));
  await send({ card: uuid, outcome: 'accepted', outcomeTimestamp: new Date().toISOString() });
  expect(topicOf(await clinic.card(id))).toBe('screeningDue');
});

test('an unknown card is named, and the rest are stored', async () => {
  const { uuid } = await clinic.card(smoker());
  expect(await send(override(randomUUID()), override(uuid))).toEqual({
    status: 404,
    body: { error: 'Not a card of this service: feedback.0.card.' },
  });
  expect(await silentDays(uuid)).toEqual([30]);
  expect((await send({ card: uuid })).body.error).toBe('feedback.0.outcome is missing.');
});
