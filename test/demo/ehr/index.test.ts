import { expect, test } from '@jest/globals';
import { useApp } from '../../server/smart/app.ts';

const app = useApp();

async function post(path: string, body: object = {}) {
  const reply = await fetch(`${app.demo.hospital.url}/ehr/api${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  return reply.status === 204 ? undefined : reply.json();
}

test('sends each answer to the feedback endpoint, and signs an accepted order once', async () => {
  const [due, offer] = (await post('/patients/demo-due-current/views')).cards;
  const accepted = { outcome: 'accepted', card: due.uuid, suggestion: due.suggestions[0].uuid };
  await post('/outcomes', accepted);
  await post('/outcomes', { outcome: 'overridden', card: offer.uuid, reason: 'declined' });
  expect((await post('/outcomes', accepted)).error).toContain('out of date');

  const { db } = app.demo.server.gleaner;
  const given = db.selectFrom('feedback').select(['outcome', 'reason']).orderBy('outcome');
  expect(await given.where('patient_id', '=', 'demo-due-current').execute()).toEqual([
    { outcome: 'accepted', reason: null },
    { outcome: 'overridden', reason: 'declined' },
  ]);
  expect(await post('/patients/demo-due-current/views')).toEqual({
    cards: [],
    orders: ['Low-dose chest CT for lung cancer screening'],
  });
});

test('the whole API is in the OpenAPI document', async () => {
  const { paths } = await (await fetch(`${app.demo.server.url}/openapi.json`)).json();
  expect(Object.keys(paths).filter((path) => path.startsWith('/app/'))).toHaveLength(8);
});
