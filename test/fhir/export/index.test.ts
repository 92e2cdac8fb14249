import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import { BulkExport } from '../../../src/fhir/export/index.ts';
import {
  afterThisTest,
  bare,
  connect,
  drop,
  json,
  raw,
  scriptedServer,
  until,
} from '../../support/scripted-server.ts';

const NOW = { 'retry-after': '0' };
const LINES = '{"resourceType":"Patient","id":"1"}\n'.repeat(5000);
const NDJSON = 'application/fhir+ndjson';
const transactionTime = '2026-05-01T10:00:00Z';
const finished = json({ transactionTime, requiresAccessToken: true, output: [] });
const outcome = (code, status) =>
  json({ resourceType: 'OperationOutcome', issue: [{ code }] }, status, NOW);

async function exporter(scripts, env = {}) {
  const server = await scriptedServer(...scripts);
  const { fhir } = connect(server.base, { GLEANER_FHIR_TOKEN: 'own', ...env });
  return { ...server, fhir, bulk: new BulkExport(fhir), statusUrl: `${server.origin}/jobs/1` };
}

describe('starting', () => {
  test.each([
    [{ of: 'system' }, '/fhir/$export'],
    [{ of: 'patients', types: ['A', 'B'] }, '/fhir/Patient/$export?_type=A%2CB'],
    [
      { of: { groupId: 'a/b' }, since: '2026-01-01T00:00:00+01:00' },
      '/fhir/Group/a%2Fb/$export?_since=2026-01-01T00%3A00%3A00%2B01%3A00',
    ],
  ])('%j asks for %s', async (request, url) => {
    const { bulk, seen, statusUrl } = await exporter([
      bare(202, { 'content-location': '/jobs/1' }),
    ]);
    expect(await bulk.start(request)).toBe(statusUrl);
    expect(seen).toMatchObject([{ url, headers: { prefer: 'respond-async' } }]);
  });

  test('a lost reply does not start a second export', async () => {
    const { bulk, seen } = await exporter([drop]);
    await expect(bulk.start({ of: 'system' })).rejects.toMatchObject({ failure: 'uncertain' });
    expect(seen).toHaveLength(1);
  });

  test('a status URL on an unlisted host is refused', async () => {
    const other = await scriptedServer(finished);
    const { bulk } = await exporter([bare(202, { 'content-location': other.origin })]);
    await expect(bulk.start({ of: 'system' })).rejects.toMatchObject({ failure: 'blocked' });
  });
});

describe('waiting', () => {
  test('goes on from a status URL alone, through throttling and passing faults', async () => {
    const file = (type) => ({ type, url: `/files/${type}` });
    const sections = {
      output: [file('Patient')],
      deleted: [file('Bundle')],
      error: [file('OperationOutcome')],
    };
    const { bulk, statusUrl, seen } = await exporter([
      bare(202, { ...NOW, 'x-progress': '40% done' }),
      bare(429, NOW),
      bare(502, NOW),
      outcome('transient', 500),
      drop,
      json({ transactionTime, requiresAccessToken: false, ...sections }),
    ]);
    const progress = [];
    const manifest = await bulk.manifest(statusUrl, ({ percent }) => progress.push(percent));
    expect(manifest).toMatchObject({ transactionTime, ...sections });
    expect(manifest.output[0].requiresAccessToken).toBe(false);
    expect(progress).toEqual([40, undefined, undefined, undefined]);
    expect(seen.at(-1).headers.authorization).toBe('Bearer own');
  });

  test.each([
    ['a failed export', outcome('processing', 500), 'rejected'],
    ['an expired export', bare(404), 'not-found'],
    ['a server that stays down', bare(503, NOW), 'unavailable'],
    ['a manifest without its time', json({ requiresAccessToken: true }), 'malformed'],
  ])('ends on %s', async (_, script, failure) => {
    const { bulk, statusUrl } = await exporter([script]);
    await expect(bulk.manifest(statusUrl)).rejects.toMatchObject({ failure });
  });

  test('ends when the connection is closed', async () => {
    const { bulk, fhir, statusUrl } = await exporter([bare(202, { 'retry-after': '600' })]);
    const waiting = bulk.manifest(statusUrl, () => setImmediate(() => fhir.close()));
    await expect(waiting).rejects.toThrow('shutting down');
  });
});

describe('downloading', () => {
  const file = (url, requiresAccessToken = true) => ({ type: 'Patient', url, requiresAccessToken });
  const read = async (chunks) => Buffer.concat(await Array.fromAsync(chunks)).toString();

  test.each([
    ['plain', raw(LINES, NDJSON)],
    ['gzip-encoded', raw(gzipSync(LINES), NDJSON, 200, { 'content-encoding': 'gzip' })],
    ['stored as gzip', raw(gzipSync(LINES), 'application/octet-stream')],
  ])('reads a file that is %s', async (_, script) => {
    const { bulk } = await exporter([script]);
    expect(await read(bulk.download(file('/files/1')))).toBe(LINES);
  });

  test('is bound neither by the size cap nor by a slow reader', async () => {
    const large = LINES.repeat(12);
    const limits = { GLEANER_FHIR_MAX_REPLY_MB: '1', GLEANER_FHIR_TIMEOUT_MS: '500' };
    const { bulk } = await exporter([raw(large, NDJSON)], limits);
    const chunks = bulk.download(file('/files/1'));
    const { value: first } = await chunks.next();
    await new Promise((resolve) => setTimeout(resolve, 700));
    expect(first.length + (await read(chunks)).length).toBe(large.length);
  });

  test.each([
    ['stalls', (response) => response.write(LINES), 'unavailable'],
    ['breaks off', (response) => response.write(LINES, () => response.destroy()), 'unavailable'],
    ['is half a gzip file', raw(gzipSync(LINES).subarray(0, 200), NDJSON), 'malformed'],
  ])('a file that %s never passes for whole', async (_, script, failure) => {
    const { bulk } = await exporter([script], { GLEANER_FHIR_TIMEOUT_MS: '300' });
    await expect(read(bulk.download(file('/files/1')))).rejects.toMatchObject({ failure });
  });

  test('sends the token only when asked, and never on to a signed URL', async () => {
    const storage = await scriptedServer(raw(LINES, NDJSON));
    const redirect = bare(307, { location: `${storage.origin}/1?signature=a` });
    const { bulk, seen } = await exporter([redirect], { GLEANER_ATTACHMENT_HOSTS: storage.origin });
    await read(bulk.download(file('/files/1', true)));
    await read(bulk.download(file('/files/1', false)));
    const tokensIn = (requests) => requests.map(({ headers }) => headers.authorization);
    expect(tokensIn(seen)).toEqual(['Bearer own', undefined]);
    expect(tokensIn(storage.seen)).toEqual([undefined, undefined]);
  });

  test('a reader that stops early releases the connection', async () => {
    let closed = false;
    const { bulk } = await exporter([
      (response) => response.on('close', () => (closed = true)).write(gzipSync(LINES)),
    ]);
    const chunks = bulk.download(file('/files/1'));
    expect((await chunks.next()).done).toBe(false);
    await chunks.return(undefined);
    await until(() => closed);
  });
});

test('cancelling deletes the export, and one that is gone counts as cancelled', async () => {
  const { bulk, seen, statusUrl } = await exporter([bare(202), bare(404)]);
  await bulk.cancel(statusUrl);
  await bulk.cancel(statusUrl);
  expect(seen.map(({ method }) => method)).toEqual(['DELETE', 'DELETE']);
});

test("an export from the demo's hospital runs from kick-off to its last line", async () => {
  const hospital = await startHospital();
  afterThisTest(() => hospital.close());
  await hospital.save({ resourceType: 'Patient', id: 'one' });
  const bulk = new BulkExport(connect(hospital.fhirUrl).fhir);
  const statusUrl = await bulk.start({ of: 'patients', types: ['Patient'] });
  const { output } = await bulk.manifest(statusUrl);
  const line = Buffer.concat(await Array.fromAsync(bulk.download(output[0]))).toString();
  expect(JSON.parse(line)).toMatchObject({ resourceType: 'Patient', id: 'one' });
  await bulk.cancel(statusUrl);
  await expect(bulk.manifest(statusUrl)).rejects.toMatchObject({ failure: 'not-found' });
});
