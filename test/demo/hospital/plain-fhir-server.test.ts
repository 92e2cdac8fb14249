import { afterEach, beforeEach, expect, test } from '@jest/globals';
import * as chart from '../../support/chart.ts';
import { startPlainFhirServer } from '../../support/plain-fhir-server.ts';

let server;
beforeEach(async () => {
  server = await startPlainFhirServer({ pageSize: 2 });
});
afterEach(() => server.close());

const get = (path, init = {}) => fetch(`${server.fhirUrl}/${path}`, init);
const getJson = async (path) => (await get(path)).json();
const status = chart.recordedStatus('p', 'never', { identifier: [{ value: 'a' }] });
const post = () => get('Observation', { method: 'POST', body: JSON.stringify(status) });

test('gives small pages by patient and ignores what it does not know', async () => {
  const notes = ['p', 'q', 'p', 'p'].map((id) => server.save(chart.note(id, 'Well.')));
  const first = await getJson('DocumentReference?patient=Patient/p&status=superseded&_count=99');
  const second = await (await fetch(first.link[0].url)).json();
  expect(first.entry.map(({ resource }) => resource)).toEqual([notes[0], notes[2]]);
  expect(second.entry.map(({ resource }) => resource)).toEqual([notes[3]]);
  expect(second.link).toBeUndefined();
});

test('searches by update time until it is told to hide it', async () => {
  server.save(status);
  expect((await getJson('Observation?_lastUpdated=ge2999-01-01')).total).toBe(0);
  server.faults.noLastUpdated = true;
  const { entry } = await getJson('Observation?_lastUpdated=ge2999-01-01');
  expect(entry[0].resource.meta).not.toHaveProperty('lastUpdated');
});

test('saves some of the writes whose replies it drops', async () => {
  server.faults.dropShare = 1;
  for (let count = 0; count < 12; count += 1) await expect(post()).rejects.toThrow('fetch failed');
  const outcomes = server.requests.map(({ outcome }) => outcome);
  expect(new Set(outcomes)).toEqual(new Set(['dropped', 'dropped-after-saving']));
  expect(server.search('Observation')).toHaveLength(
    outcomes.filter((outcome) => outcome === 'dropped-after-saving').length,
  );
});

test.each([
  [{ throttleShare: 1 }, 429],
  [{ refuseWrites: 403 }, 403],
  [{ token: 'secret' }, 401],
])('with %j a write gets %i and saves nothing', async (faults, expected) => {
  Object.assign(server.faults, faults);
  expect((await post()).status).toBe(expected);
  expect(server.search('Observation')).toEqual([]);
});

test('hides a write behind a cached search, and drops its identifier', async () => {
  Object.assign(server.faults, { staleSearchMs: 60_000, dropIdentifier: true });
  await get('Observation?patient=p');
  await post();
  expect((await getJson('Observation?patient=p')).total).toBe(0);
  expect(server.search('Observation?patient=p')[0]).not.toHaveProperty('identifier');
});

test('stalls only the chosen requests', async () => {
  Object.assign(server.faults, { stallShare: 1, only: ({ url }) => url === 'Patient' });
  await expect(get('Patient', { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect((await get('Observation')).status).toBe(200);
});
