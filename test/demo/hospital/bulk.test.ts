import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import * as chart from '../../support/chart.ts';

let hospital;
beforeEach(async () => {
  hospital = await startHospital();
  for (const id of ['a', 'b']) {
    await hospital.save(chart.patient({ id }));
    await hospital.save(chart.note(id, { url: `Binary/${id}` }, { id }));
  }
  const member = [{ entity: { reference: 'Patient/a' } }];
  await hospital.save({ resourceType: 'Group', id: 'g', type: 'person', actual: true, member });
});
afterEach(() => hospital.close());

const kickOff = (path, headers = {}) =>
  fetch(`${hospital.fhirUrl}/${path}`, { headers: { prefer: 'respond-async', ...headers } });

async function exportManifest(path, headers = {}) {
  const statusUrl = (await kickOff(path, headers)).headers.get('content-location');
  await fetch(statusUrl, { headers });
  return (await fetch(statusUrl, { headers })).json();
}

async function download(files) {
  const texts = await Promise.all(files.map(async ({ url }) => (await fetch(url)).text()));
  return texts.flatMap((text) => text.trimEnd().split('\n')).map((line) => JSON.parse(line));
}

const names = (resources) => resources.map(({ resourceType, id }) => `${resourceType}/${id}`);

test.each([
  ['$export', 'DocumentReference/a DocumentReference/b Group/g Patient/a Patient/b'],
  ['Patient/$export', 'DocumentReference/a DocumentReference/b Patient/a Patient/b'],
  ['Group/g/$export', 'DocumentReference/a Patient/a'],
  ['$export?_type=Patient,Condition', 'Patient/a Patient/b'],
])('%s holds %s', async (path, expected) => {
  const manifest = await exportManifest(path);
  expect(manifest).toMatchObject({
    request: `${hospital.fhirUrl}/${path}`,
    requiresAccessToken: false,
    deleted: [],
    error: [],
  });
  expect(names(await download(manifest.output)).join(' ')).toBe(expected);
});

test('reports progress, then the manifest, and forgets a cancelled export', async () => {
  const statusUrl = (await kickOff('$export')).headers.get('content-location');
  const running = await fetch(statusUrl);
  expect(running.status).toBe(202);
  expect(Object.fromEntries(running.headers)).toMatchObject({
    'retry-after': '1',
    'x-progress': 'Writing files',
  });
  const { output } = await (await fetch(statusUrl)).json();
  expect((await fetch(statusUrl, { method: 'DELETE' })).status).toBe(202);
  expect((await fetch(statusUrl)).status).toBe(404);
  expect((await fetch(output[0].url)).status).toBe(404);
});

test('_since gives what changed and what was deleted after the last export', async () => {
  await sleep(2);
  const first = await exportManifest('$export?_type=DocumentReference');
  await hospital.save(chart.note('a', 'New.', { id: 'new' }));
  await fetch(`${hospital.fhirUrl}/DocumentReference/b`, { method: 'DELETE' });
  const second = await exportManifest(`Patient/$export?_since=${first.transactionTime}`);

  expect(names(await download(second.output))).toEqual(['DocumentReference/new']);
  expect((await download(second.deleted))[0].entry).toEqual([
    { request: { method: 'DELETE', url: 'DocumentReference/b' } },
  ]);
  expect((await download(first.output)).map(({ content }) => content[0].attachment.url)).toEqual([
    `${hospital.fhirUrl}/Binary/a`,
    `${hospital.fhirUrl}/Binary/b`,
  ]);
});

test('spreads a large type over several files', async () => {
  for (let count = 0; count < 600; count += 1) await hospital.save(chart.condition('a'));
  const { output } = await exportManifest('$export?_type=Condition');
  expect(output.map(({ count }) => count)).toEqual([500, 100]);
  expect(new Set(names(await download(output))).size).toBe(600);
});

test('a lenient export lists what it could not do, and does the rest', async () => {
  const prefer = 'respond-async, handling=lenient';
  const { output, error } = await exportManifest('$export?_type=Patient,Nonsense', { prefer });
  expect(await download(output)).toHaveLength(2);
  expect((await download(error))[0].issue[0].details.text).toMatch(/Nonsense/);
});

test.each([
  ['$export', { prefer: '' }, 400, /respond-async/],
  ['$export?_type=Nonsense', {}, 400, /Nonsense/],
  ['$export?_typeFilter=x', {}, 400, /_typeFilter/],
  ['$export?_since=lately', {}, 400, /_since/],
  ['Group/none/$export', {}, 404, /not found/i],
])('refuses %s with %j', async (path, headers, status, cause) => {
  const reply = await kickOff(path, headers);
  expect(reply.status).toBe(status);
  expect((await reply.json()).issue[0].details.text).toMatch(cause);
});

async function backendToken(scope) {
  const { publicKey, privateKey } = await generateKeyPair('ES384');
  hospital.registerClient({ clientId: 'c', jwks: { keys: [await exportJWK(publicKey)] } });
  const aud = `${hospital.url}/auth/token`;
  const body = new URLSearchParams({
    grant_type: 'client_credentials',
    scope,
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: await new SignJWT({ iss: 'c', sub: 'c', aud, jti: scope })
      .setProtectedHeader({ alg: 'ES384' })
      .setExpirationTime('1m')
      .sign(privateKey),
  });
  return (await (await fetch(aud, { method: 'POST', body })).json()).access_token;
}

test("an export begun with a token holds its scopes' types, and its files need a token", async () => {
  const headers = { authorization: `Bearer ${await backendToken('system/Patient.rs')}` };
  const { output, requiresAccessToken } = await exportManifest('$export', headers);
  expect([requiresAccessToken, output.map(({ type }) => type)]).toEqual([true, ['Patient']]);
  expect((await fetch(output[0].url)).status).toBe(401);
  expect((await fetch(output[0].url, { headers })).status).toBe(200);
  expect((await kickOff('$export?_type=DocumentReference', headers)).status).toBe(403);
});

test("a patient's token can neither start an export nor read one", async () => {
  const { fhirAuthorization } = await hospital.hookRequest({ hook: 'patient-view' }, 'a');
  const headers = { authorization: `Bearer ${fhirAuthorization.access_token}` };
  const { output } = await exportManifest('$export');
  expect((await kickOff('Patient/$export', headers)).status).toBe(403);
  expect((await fetch(output[0].url, { headers })).status).toBe(403);
});
