import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, jest, test } from '@jest/globals';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { missingScopes } from '../../../src/fhir/connection/credentials/scopes.ts';
import { publicKeySet } from '../../../src/fhir/connection/index.ts';
import { bare, connect, json, scriptedServer, until } from '../../support/scripted-server.ts';

const folder = mkdtempSync(join(tmpdir(), 'gleaner-keys-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => void jest.restoreAllMocks());

function keyFile(name, type, options) {
  const path = join(folder, name);
  const { privateKey } = generateKeyPairSync(type, options);
  writeFileSync(path, privateKey.export({ type: 'pkcs8', format: 'pem' }));
  return path;
}

const KEYS = {
  RS384: keyFile('rsa.pem', 'rsa', { modulusLength: 2048 }),
  ES384: keyFile('ec.pem', 'ec', { namedCurve: 'P-384' }),
};
const SECRET = { GLEANER_CLIENT_ID: 'gleaner', GLEANER_CLIENT_SECRET: 'MARKER:1' };
const patient = { resourceType: 'Patient', id: '1' };
const granting = (token) => json({ access_token: token, expires_in: 570 });

/** A FHIR server that names a separate token server, and refuses the token "revoked". */
async function hospital(grants, configuration = {}) {
  const auth = await scriptedServer(...grants);
  const tokenUrl = `${auth.origin}/token`;
  const server = await scriptedServer((response, request) => {
    const isRevoked = request.headers.authorization === 'Bearer revoked';
    const discovery = json({ token_endpoint: tokenUrl, ...configuration });
    const read = isRevoked ? bare(401) : json(patient);
    (request.url.endsWith('smart-configuration') ? discovery : read)(response, request);
  });
  const lastToken = () => server.seen.at(-1).headers.authorization;
  return { auth, tokenUrl, base: server.base, lastToken };
}

test.each(['RS384', 'ES384'])('Backend Services signs in with %s', async (alg) => {
  const { auth, tokenUrl, base, lastToken } = await hospital([granting('first')]);
  const env = { GLEANER_CLIENT_ID: 'gleaner', GLEANER_PRIVATE_KEY_FILE: KEYS[alg] };
  const { fhir } = connect(base, { ...env, GLEANER_WRITE_BACK: 'no' });
  await fhir.read('Patient', '1');

  const form = new URLSearchParams(auth.seen[0].body);
  const published = createLocalJWKSet(await publicKeySet({ privateKeyFile: KEYS[alg] }));
  const { payload } = await jwtVerify(form.get('client_assertion'), published, {
    algorithms: [alg],
    typ: 'JWT',
    issuer: 'gleaner',
    subject: 'gleaner',
    audience: tokenUrl,
    requiredClaims: ['jti'],
  });
  expect(payload.exp - payload.iat).toBeLessThan(300);
  expect(form.get('scope')).toContain('system/Binary.read');
  expect(form.get('scope')).not.toContain('write');
  expect([fhir.hasOwnCredentials, lastToken()]).toEqual([true, 'Bearer first']);
});

test('a client secret goes in the header, or in the form if the server takes only that', async () => {
  const basic = await hospital([granting('a')]);
  await connect(basic.base, SECRET).fhir.read('Patient', '1');
  expect(basic.auth.seen[0].headers.authorization).toBe(`Basic ${btoa('gleaner:MARKER%3A1')}`);

  const methods = { token_endpoint_auth_methods_supported: ['client_secret_post'] };
  const post = await hospital([granting('a')], methods);
  await connect(post.base, SECRET).fhir.read('Patient', '1');
  expect(new URLSearchParams(post.auth.seen[0].body).get('client_secret')).toBe('MARKER:1');
});

test('the token URL may come from the CapabilityStatement', async () => {
  const auth = await scriptedServer(granting('a'));
  const extension = [{ extension: [{ url: 'token', valueUri: `${auth.origin}/token` }] }];
  const statement = json({ rest: [{ security: { extension } }] });
  const server = await scriptedServer(bare(404), statement, json(patient));
  await connect(server.base, SECRET).fhir.read('Patient', '1');
  expect(server.seen[2].headers.authorization).toBe('Bearer a');
});

test('a token is renewed before it expires, without holding up a request', async () => {
  const { auth, base, lastToken } = await hospital(['first', 'second', 'third'].map(granting));
  const { fhir } = connect(base, SECRET);
  const start = Date.now();
  await fhir.read('Patient', '1');

  const clock = jest.spyOn(Date, 'now').mockReturnValue(start + 500_000);
  await fhir.read('Patient', '1');
  expect(lastToken()).toBe('Bearer first');
  await until(() => auth.seen.length === 2);
  while (lastToken() !== 'Bearer second') await fhir.read('Patient', '1');

  clock.mockReturnValue(start + 5_000_000);
  await fhir.read('Patient', '1');
  expect([lastToken(), auth.seen.length]).toEqual(['Bearer third', 3]);
});

test('many requests that meet a revoked token share one renewal', async () => {
  const { auth, base } = await hospital([granting('revoked'), granting('fresh')]);
  const { fhir } = connect(base, SECRET);
  await Promise.all(Array.from({ length: 30 }, () => fhir.read('Patient', '1')));
  expect(auth.seen).toHaveLength(2);
});

test('a fresh token that is refused too ends the request', async () => {
  const { auth, base } = await hospital([granting('revoked')]);
  const read = connect(base, SECRET).fhir.read('Patient', '1');
  await expect(read).rejects.toMatchObject({ failure: 'unauthorized' });
  expect(auth.seen).toHaveLength(2);
});

test("a hook's refused token never falls back on Gleaner's own rights", async () => {
  const { auth, base } = await hospital([granting('own')]);
  const read = connect(base, SECRET).fhir.withToken('revoked').inBackground().read('Patient', '1');
  await expect(read).rejects.toMatchObject({ failure: 'unauthorized' });
  expect(auth.seen).toEqual([]);
});

test('a token server that is briefly down is tried again', async () => {
  const { base } = await hospital([bare(503), granting('a')]);
  expect(await connect(base, SECRET).fhir.read('Patient', '1')).toEqual(patient);
});

test('a token server that throttles is left alone for as long as it asks', async () => {
  const { auth, base } = await hospital([bare(429, { 'retry-after': '60' }), granting('a')]);
  const { fhir } = connect(base, SECRET);
  await expect(fhir.read('Patient', '1')).rejects.toThrow('429');
  await expect(fhir.read('Patient', '1')).rejects.toMatchObject({ failure: 'unavailable' });
  expect(auth.seen).toHaveLength(1);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);
  expect(await fhir.read('Patient', '1')).toEqual(patient);
});

test('the scope for a Group is asked for only by a site that reads one', async () => {
  const { auth, base } = await hospital([granting('a')]);
  await connect(base, SECRET).fhir.read('Patient', '1');
  await connect(base, { ...SECRET, GLEANER_BACKFILL_GROUP: 'g' }).fhir.read('Patient', '1');
  const scopes = auth.seen.map(({ body }) => new URLSearchParams(body).get('scope'));
  expect(scopes.map((asked) => asked.includes('system/Group.read'))).toEqual([false, true]);
});

test('wrong credentials are reported once, without the words of the server', async () => {
  const refusal = json({ error: 'invalid_client', error_description: 'MARKER' }, 400);
  const { auth, base } = await hospital([refusal]);
  const { fhir, lines } = connect(base, SECRET);
  await expect(fhir.read('Patient', '1')).rejects.toThrow('400 (invalid_client)');
  await expect(fhir.read('Patient', '1')).rejects.toMatchObject({ failure: 'unauthorized' });
  expect(auth.seen).toHaveLength(1);
  expect(lines.join()).not.toContain('MARKER');
});

test('credentials do not follow a redirect', async () => {
  const other = await scriptedServer(granting('a'));
  const { base } = await hospital([bare(307, { location: other.origin })]);
  await expect(connect(base, SECRET).fhir.read('Patient', '1')).rejects.toThrow('307');
  expect(other.seen).toEqual([]);
});

test('a fixed token is sent as it is, and an open server gets none', async () => {
  const { base, lastToken } = await hospital([bare(500)]);
  await connect(base, { GLEANER_FHIR_TOKEN: 'Bearer abc' }).fhir.read('Patient', '1');
  expect(lastToken()).toBe('Bearer abc');
  const { fhir } = connect(base);
  await fhir.read('Patient', '1');
  expect([fhir.hasOwnCredentials, lastToken()]).toEqual([false, undefined]);
});

test.each([
  [keyFile('weak.pem', 'rsa', { modulusLength: 1024 }), '2048 bits'],
  [join(folder, 'absent.pem'), 'GLEANER_PRIVATE_KEY_FILE cannot be read (ENOENT)'],
])('an unusable key stops the start (%#)', async (path, message) => {
  const { base } = await hospital([bare(500)]);
  expect(() => connect(base, { GLEANER_PRIVATE_KEY_FILE: path })).toThrow(message);
});

test('the published set holds the public halves of the key and the spare', async () => {
  const { keys } = await publicKeySet({ privateKeyFile: KEYS.RS384, spareKeyFile: KEYS.ES384 });
  expect(keys.map((key) => Object.keys(key).sort().join())).toEqual([
    'alg,e,kid,kty,n,use',
    'alg,crv,kid,kty,use,x,y',
  ]);
});

test.each([
  [['system/*.*'], []],
  [['system/Binary.r', 'system/Observation.cu'], []],
  [['system/*.rs'], ['system/Observation.write']],
  [['system/Observation.write'], ['system/Binary.read']],
  [['openid'], undefined],
])('the grant %j lacks %j', (granted, missing) => {
  const needed = ['system/Binary.read', 'system/Observation.write'];
  expect(missingScopes(needed, granted)).toEqual(missing);
});
