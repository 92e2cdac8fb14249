import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import * as chart from '../../support/chart.ts';
import { expectValid } from '../../support/validate.ts';

let hospital;
beforeAll(async () => {
  hospital = await startHospital();
});
afterAll(() => hospital.close());

const get = (path, headers = {}) => fetch(`${hospital.fhirUrl}/${path}`, { headers });
const getJson = async (path) => (await get(path)).json();
const send = (method, path, body?, headers = {}) =>
  fetch(`${hospital.fhirUrl}/${path}`, {
    method,
    headers: { 'content-type': 'application/fhir+json', ...headers },
    body: JSON.stringify(body),
  });
const ids = (resources) => resources.map(({ id }) => id);
const identified = (patientId, value) =>
  chart.recordedStatus(patientId, 'former', { identifier: [{ system: 'urn:test', value }] });

test('its metadata is valid and offers transactions, conditional create and Provenance', async () => {
  const statement = await getJson('metadata');
  expectValid(statement);
  expect(statement.rest[0].interaction).toContainEqual({ code: 'transaction' });
  expect(statement.rest[0].resource).toContainEqual(
    expect.objectContaining({ type: 'Provenance', conditionalCreate: true }),
  );
});

test.each(['patient=ID', 'patient=Patient/ID', 'subject=ID', 'subject=Patient/ID'])(
  'pages through a search by %s',
  async (filter) => {
    const patient = chart.patient();
    const notes = Array.from({ length: 5 }, () => chart.note(patient, 'Well.'));
    for (const note of [...notes, chart.note('other', 'Well.')]) await hospital.save(note);

    const pages = [];
    let url = `${hospital.fhirUrl}/DocumentReference?${filter.replace('ID', patient.id)}&_count=2`;
    while (url) {
      const bundle = await (await fetch(url)).json();
      pages.push(bundle.entry.map(({ resource }) => resource.id));
      url = bundle.link.find(({ relation }) => relation === 'next')?.url;
    }
    expect(pages).toEqual([notes.slice(0, 2), notes.slice(2, 4), notes.slice(4)].map(ids));
  },
);

test('filters by code and update time, and sorts by date', async () => {
  const older = await hospital.save(chart.recordedStatus('s', 'current', { date: '2001-01-01' }));
  const newer = await hospital.save(chart.recordedStatus('s', 'former', { date: '2011-01-01' }));
  await hospital.save(chart.recordedPackYears('s', 20));
  const query = 'Observation?patient=s&code=http://loinc.org|72166-2&_sort=-date&_lastUpdated=';
  expect(ids(await hospital.search(`${query}ge${older.meta.lastUpdated}`))).toEqual(
    ids([newer, older]),
  );
  expect(await hospital.search(`${query}lt2020-01-01`)).toEqual([]);
});

test('a note moved to another chart leaves the first', async () => {
  const note = await hospital.save(chart.note('wrong', 'Well.'));
  await hospital.save({ ...note, subject: { reference: 'Patient/right' } });
  expect(await hospital.search('DocumentReference?patient=wrong')).toEqual([]);
  expect(ids(await hospital.search('DocumentReference?patient=right'))).toEqual([note.id]);
});

test('a Binary comes raw or as a resource, by Accept', async () => {
  await hospital.save({ resourceType: 'Binary', id: 'b', contentType: 'text/rtf', data: '6f8A' });
  const raw = await get('Binary/b', { accept: 'text/rtf' });
  expect(raw.headers.get('content-type')).toBe('text/rtf');
  expect([...new Uint8Array(await raw.arrayBuffer())]).toEqual([0xe9, 0xff, 0]);
  const wrapped = await get('Binary/b', { accept: 'application/fhir+json' });
  expect(await wrapped.json()).toMatchObject({ resourceType: 'Binary', data: '6f8A' });
});

test('creates, updates by version, and deletes', async () => {
  const created = await send('POST', 'Observation', chart.recordedStatus('v', 'never'));
  const resource = await created.json();
  const path = `Observation/${resource.id}`;
  expect(created.status).toBe(201);
  expect(created.headers.get('location')).toBe(`${hospital.fhirUrl}/${path}/_history/1`);

  const ifMatch = { 'if-match': created.headers.get('etag') };
  const updated = await send('PUT', path, { ...resource, status: 'entered-in-error' }, ifMatch);
  expect([updated.status, updated.headers.get('etag')]).toEqual([200, 'W/"2"']);
  expect((await send('PUT', path, resource, ifMatch)).status).toBe(412);
  expect(await getJson(`${path}/_history/1`)).toEqual(resource);

  await send('DELETE', path);
  expect((await get(path)).status).toBe(410);
  expect(await hospital.search('Observation?patient=v')).toEqual([]);
});

test('conditional creates that race make one resource', async () => {
  const headers = { 'if-none-exist': 'identifier=urn:test|once' };
  const replies = await Promise.all(
    [1, 2, 3].map(() => send('POST', 'Observation', identified('c', 'once'), headers)),
  );
  expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 200, 201]);
  expect(await hospital.search('Observation?patient=c')).toHaveLength(1);
});

const transaction = (entry) =>
  send('POST', '', { resourceType: 'Bundle', type: 'transaction', entry });
const creation = (resource) => ({
  resource,
  request: {
    method: 'POST',
    url: resource.resourceType,
    ifNoneExist: resource.identifier && `identifier=urn:test|${resource.identifier[0].value}`,
  },
});

test('a transaction links its entries, however many are conditional', async () => {
  const fullUrl = `urn:uuid:${crypto.randomUUID()}`;
  const entries = Array.from({ length: 12 }, (_, index) => creation(identified('t', `t${index}`)));
  const provenance = {
    resourceType: 'Provenance',
    target: [{ reference: fullUrl }],
    recorded: new Date().toISOString(),
    agent: [{ who: { display: 'A test' } }],
  };
  const reply = await transaction([
    { ...entries[0], fullUrl },
    ...entries.slice(1),
    creation(provenance),
  ]);
  const { entry } = await reply.json();
  const target = `Observation/${entry[0].resource.id}`;
  expect(entry[0].response).toEqual({
    status: '201',
    location: `${target}/_history/1`,
    etag: 'W/"1"',
  });
  expect(await hospital.search(`Provenance?target=${target}`)).toHaveLength(1);
  expect(await hospital.search('Observation?patient=t')).toHaveLength(12);
});

test('a failed transaction leaves nothing behind', async () => {
  const kept = await hospital.save(chart.recordedStatus('r', 'never'));
  const url = `Observation/${kept.id}`;
  const reply = await transaction([
    creation(identified('r', 'undone')),
    { resource: kept, request: { method: 'PUT', url, ifMatch: 'W/"7"' } },
  ]);
  expect(reply.status).toBe(412);
  expect(await hospital.search('Observation?patient=r')).toEqual([kept]);
});

test('a transaction may not write one resource twice', async () => {
  const kept = await hospital.save(chart.recordedStatus('twice', 'never'));
  const update = { resource: kept, request: { method: 'PUT', url: `Observation/${kept.id}` } };
  expect((await transaction([update, update])).status).toBe(400);
  expect(await hospital.search('Observation?patient=twice')).toEqual([kept]);
});

test('the validator holds a smoking status to US Core as well as to R4', () => {
  const status = chart.recordedStatus('p', 'never');
  expectValid(status);
  expect(() => expectValid({ ...status, category: undefined })).toThrow(/category/);
  expect(() => expectValid({ ...chart.note('p', 'Well.'), content: undefined })).toThrow(/content/);
});

test.each([
  ['an unknown parameter', () => get('Observation?colour=red'), 400, /colour/],
  ['a count that is no number', () => get('Patient?_count=many'), 400, /_count/],
  ['an unknown id', () => get('Patient/nobody'), 404, /not found/i],
  ['an unknown type', () => get('Nonsense'), 404, /not found/i],
  [
    'an invalid resource',
    () => send('POST', 'Observation', { resourceType: 'Observation' }),
    400,
    /required/,
  ],
  ['a body that is no object', () => send('POST', 'Patient', 'text'), 400, /JSON/],
  [
    'a body of another type',
    () => send('POST', 'Patient', {}, { 'content-type': 'text/plain' }),
    400,
    /Content-Type/,
  ],
  [
    'a token that it never issued',
    () => get('Patient', { authorization: 'Bearer x' }),
    401,
    /unauthorized/i,
  ],
])('refuses %s', async (_name, request, status, cause) => {
  const reply = await request();
  expect(reply.status).toBe(status);
  expect((await reply.json()).issue[0].details.text).toMatch(cause);
});
