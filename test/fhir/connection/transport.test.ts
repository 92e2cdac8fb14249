import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { retryAfterMs } from '../../../src/fhir/connection/failures.ts';
import {
  bare,
  connect,
  drop,
  json,
  raw,
  scriptedServer,
  stall,
  until,
} from '../../support/scripted-server.ts';

const patient = { resourceType: 'Patient', id: '1' };
const observation = { resourceType: 'Observation', status: 'final', code: { text: 'x' } } as const;
const QUICK = { GLEANER_FHIR_TIMEOUT_MS: '300' };

describe('a read', () => {
  test.each([
    ['a dropped connection', drop],
    ['a stall', stall],
    ['a body that stops halfway', (response) => response.writeHead(200).write('{')],
    ['500', bare(500)],
    ['429', bare(429, { 'retry-after': '0' })],
  ])('is tried again after %s', async (_, fault) => {
    const server = await scriptedServer(fault, json(patient));
    const { fhir, events } = connect(server.base, QUICK);
    expect(await fhir.read('Patient', '1')).toEqual(patient);
    expect([events[0].outcome, events.at(-1).outcome]).toEqual(['unavailable', 'ok']);
  });

  test.each([
    [400, 'rejected', 1],
    [401, 'unauthorized', 1],
    [403, 'forbidden', 1],
    [404, 'not-found', 1],
    [410, 'gone', 1],
    [501, 'unsupported', 1],
    [503, 'unavailable', 4],
  ])('answered %d fails as %s after %d tries', async (status, failure, tries) => {
    const server = await scriptedServer(bare(status));
    const read = connect(server.base).fhir.withToken('hook').read('Patient', '1');
    await expect(read).rejects.toMatchObject({ failure, status });
    expect(server.seen).toHaveLength(tries);
  });

  test('waits as long as Retry-After asks', async () => {
    const times: number[] = [];
    const timed = (script) => (response) => times.push(Date.now()) && script(response);
    const server = await scriptedServer(
      timed(bare(429, { 'retry-after': '1' })),
      timed(json(patient)),
    );
    await connect(server.base).fhir.read('Patient', '1');
    expect(times[1] - times[0]).toBeGreaterThan(990);
  });

  test('for a hook gives up at once when asked to wait a minute', async () => {
    const server = await scriptedServer(bare(429, { 'retry-after': '60' }));
    const read = connect(server.base).fhir.read('Patient', '1');
    await expect(read).rejects.toMatchObject({ failure: 'unavailable' });
    expect(server.seen).toHaveLength(1);
  });

  test('stops following endless redirects', async () => {
    const server = await scriptedServer(bare(302, { location: '/fhir/Patient/1' }));
    const read = connect(server.base).fhir.read('Patient', '1');
    await expect(read).rejects.toMatchObject({ failure: 'malformed' });
  });

  test('refuses a reply that inflates past the cap', async () => {
    const body = gzipSync(Buffer.alloc(3 * 2 ** 20, ' '));
    const server = await scriptedServer(
      raw(body, 'application/fhir+json', 200, { 'content-encoding': 'gzip' }),
    );
    const { fhir } = connect(server.base, { GLEANER_FHIR_MAX_REPLY_MB: '1' });
    await expect(fhir.read('Patient', '1')).rejects.toMatchObject({ failure: 'too-large' });
    await expect(fhir.download('Binary/1')).rejects.toMatchObject({ failure: 'too-large' });
    await expect(fhir.create(observation)).rejects.toMatchObject({ failure: 'uncertain' });
  });
});

test("a date in Retry-After is measured on the server's clock", () => {
  const date = 'Tue, 01 Jan 2030 00:00:00 GMT';
  const headers = new Headers({ date, 'retry-after': 'Tue, 01 Jan 2030 00:00:07 GMT' });
  expect(retryAfterMs(headers)).toBe(7000);
  expect(retryAfterMs(new Headers({ 'retry-after': 'soon' }))).toBeUndefined();
});

describe('a write', () => {
  test.each([
    ['a dropped connection', drop],
    ['a stall', stall],
    ['500', bare(500)],
    ['a bare 503', bare(503)],
    ['504', bare(504)],
    ['303', bare(303, { location: '/fhir/Observation/9' })],
    ['a success that names no id', bare(201)],
  ])('is uncertain, and not sent again, after %s', async (_, fault) => {
    const server = await scriptedServer(fault);
    const write = connect(server.base, QUICK).fhir.inBackground().create(observation);
    await expect(write).rejects.toMatchObject({ failure: 'uncertain' });
    expect(server.seen).toHaveLength(1);
  });

  test.each([429, 503])('is sent again after %d with Retry-After', async (status) => {
    const server = await scriptedServer(
      bare(status, { 'retry-after': '0' }),
      bare(201, { location: 'Observation/9' }),
    );
    expect(await connect(server.base).fhir.create(observation)).toEqual({ id: '9' });
  });

  test('that never connected has changed nothing', async () => {
    const server = await scriptedServer(stall);
    await server.close();
    const write = connect(server.base).fhir.create(observation);
    await expect(write).rejects.toMatchObject({ failure: 'unavailable' });
  });
});

test('a hook passes stalled background work, and the total stays bounded', async () => {
  const server = await scriptedServer((response, request) => {
    if (request.url.endsWith('/hook')) json(patient)(response, request);
  });
  const { fhir } = connect(server.base, { GLEANER_FHIR_CONCURRENCY: '4' });
  const many = (client) => Array.from({ length: 20 }, () => client.read('Patient', 'slow'));
  const background = Promise.allSettled(many(fhir.inBackground().withToken('a')));
  await until(() => server.seen.length === 2);
  expect(await fhir.read('Patient', 'hook')).toEqual(patient);

  const hooks = Promise.allSettled(many(fhir));
  await until(() => server.seen.length >= 5);
  fhir.close();
  await Promise.all([background, hooks]);
  expect(server.seen.filter(({ url }) => url.endsWith('/slow'))).toHaveLength(4);
});

test('closing ends requests and waits, and leaves a write in flight uncertain', async () => {
  const server = await scriptedServer(bare(429, { 'retry-after': '100' }), stall);
  const { fhir, events } = connect(server.base);
  const waiting = fhir.inBackground().read('Patient', '1');
  await until(() => events.length === 1);
  const settled = Promise.allSettled([waiting, fhir.create(observation)]);
  await until(() => server.seen.length === 2);
  fhir.close();
  expect((await settled).map(({ reason }) => reason.failure)).toEqual(['unavailable', 'uncertain']);
});

test('no id, query, token or reply reaches an error, a log or a metric', async () => {
  const server = await scriptedServer(
    raw('MARKER', 'text/plain', 400),
    raw('{"MARKER', 'application/fhir+json'),
    bare(302, { location: 'http://[MARKER' }),
    drop,
  );
  const { fhir, lines, events } = connect(server.base);
  const client = fhir.withToken('MARKER');
  const calls = [
    () => Array.fromAsync(client.search('Patient?name=MARKER')),
    () => client.read('Patient', 'MARKER'),
    () => client.download('Binary/MARKER'),
    () => client.create(observation, { ifNoneExist: 'identifier=MARKER' }),
    () => fhir.withToken('MARKER\n1').read('Patient', '1'),
  ];
  const errors = [];
  for (const call of calls) errors.push(await call().catch((error) => error));
  expect(errors.map(({ name }) => name)).toEqual(calls.map(() => 'FhirError'));
  const exposed = errors.map(({ stack, cause }) => [stack, cause]);
  expect(JSON.stringify([exposed, lines, events])).not.toContain('MARKER');
});
