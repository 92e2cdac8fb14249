import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { createRemoteJWKSet, exportJWK, generateKeyPair, jwtVerify, SignJWT } from 'jose';
import * as oidc from 'openid-client';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import * as chart from '../../support/chart.ts';

// Redirects are read and never followed, so nothing listens here.
const REDIRECT = 'http://app.example/callback';
const VERIFIER = oidc.randomPKCECodeVerifier();

let hospital, smart, backendKeys;
beforeAll(async () => {
  hospital = await startHospital();
  backendKeys = await generateKeyPair('ES384');
  const jwks = { keys: [{ ...(await exportJWK(backendKeys.publicKey)), kid: 'k' }] };
  hospital.registerClient({ clientId: 'app', redirectUris: [REDIRECT] });
  hospital.registerClient({ clientId: 'backend', jwks });
  smart = await (await fetch(`${hospital.fhirUrl}/.well-known/smart-configuration`)).json();
  for (const id of ['mine', 'other']) {
    await hospital.save(chart.patient({ id }));
    await hospital.save(chart.note(id, { url: `Binary/${id}` }, { id }));
    await hospital.save({ resourceType: 'Binary', id, contentType: 'text/plain', data: 'SGk=' });
    await hospital.save(chart.recordedStatus(id, 'never', { id }));
  }
});
afterAll(() => hospital.close());

const visit = (url) => fetch(url, { redirect: 'manual' });
const answerIn = (reply) => Object.fromEntries(new URL(reply.headers.get('location')).searchParams);
const postToken = async (form) =>
  (await fetch(smart.token_endpoint, { method: 'POST', body: new URLSearchParams(form) })).json();
const withToken = (token, path, method = 'GET', body?) =>
  fetch(`${hospital.fhirUrl}/${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/fhir+json' },
    body: JSON.stringify(body),
  });

async function authorize(changes = {}) {
  const query = new URLSearchParams({
    response_type: 'code',
    client_id: 'app',
    redirect_uri: REDIRECT,
    launch: hospital.createLaunch({ patientId: 'mine', userId: 'dr', appContext: 'card-1' }),
    scope: 'launch openid fhirUser patient/*.cruds',
    state: 'abc',
    aud: hospital.fhirUrl,
    code_challenge: await oidc.calculatePKCECodeChallenge(VERIFIER),
    code_challenge_method: 'S256',
    ...changes,
  });
  return visit(`${smart.authorization_endpoint}?${query.toString()}`);
}
const redeem = (code, changes = {}) =>
  postToken({
    grant_type: 'authorization_code',
    client_id: 'app',
    redirect_uri: REDIRECT,
    code_verifier: VERIFIER,
    code,
    ...changes,
  });
const launch = async (changes = {}) => redeem(answerIn(await authorize(changes)).code);

describe('an EHR launch', () => {
  test('gives the patient, the scope and who the user is, and sets no cookie', async () => {
    const reply = await authorize({ scope: 'launch openid fhirUser patient/*.rs system/*.rs' });
    const { code, state } = answerIn(reply);
    const token = await redeem(code);
    expect([state, reply.headers.get('set-cookie')]).toEqual(['abc', null]);
    expect(token).toMatchObject({
      patient: 'mine',
      appContext: 'card-1',
      scope: 'launch openid fhirUser patient/*.rs',
    });
    const keys = createRemoteJWKSet(new URL(smart.jwks_uri));
    const { payload } = await jwtVerify(token.id_token, keys, {
      issuer: smart.issuer,
      audience: 'app',
    });
    expect(payload.fhirUser).toBe(`${hospital.fhirUrl}/Practitioner/dr`);
    expect(await redeem(code)).toMatchObject({ error: 'invalid_grant' });
  });

  test.each([{ client_id: 'stranger' }, { redirect_uri: `${REDIRECT}/elsewhere` }])(
    'with %j is refused without a redirect',
    async (changes) => {
      const reply = await authorize(changes);
      expect([reply.status, reply.headers.get('location')]).toEqual([400, null]);
    },
  );

  test.each([
    [{ aud: 'http://other.example/fhir' }, /aud/],
    [{ code_challenge_method: 'plain' }, /S256/],
    [{ code_challenge: '' }, /code_challenge/],
    [{ launch: 'guess' }, /launch is unknown/],
    [{ scope: 'patient/*.rs' }, /launch scope/],
  ])('with %j comes back with the cause and no code', async (changes, cause) => {
    expect(answerIn(await authorize(changes))).toEqual({
      error: expect.stringMatching(/^invalid_/),
      error_description: expect.stringMatching(cause),
      state: 'abc',
    });
  });

  test.each(['code_verifier', 'client_id', 'redirect_uri'])(
    'with another %s gives no token',
    async (name) => {
      const { code } = answerIn(await authorize());
      expect(await redeem(code, { [name]: 'another' })).toEqual({
        error: 'invalid_grant',
        error_description: `${name} does not match the code`,
      });
    },
  );
});

describe("a patient's token", () => {
  test.each(['Patient', 'DocumentReference', 'Binary'])('reads only their %s', async (type) => {
    const { access_token: token } = await launch();
    expect((await withToken(token, `${type}/mine`)).status).toBe(200);
    expect((await withToken(token, `${type}/other`)).status).toBe(403);
    const { entry } = await (await withToken(token, type)).json();
    expect(entry.map(({ resource }) => resource.id)).toEqual(['mine']);
  });

  test('writes only to their chart', async () => {
    const { access_token: token } = await launch();
    const write = async (method, path, patientId) => {
      const body = chart.recordedStatus(patientId, 'former', { id: 'other' });
      return (await withToken(token, path, method, body)).status;
    };
    expect(await write('POST', 'Observation', 'mine')).toBe(201);
    expect(await write('POST', 'Observation', 'other')).toBe(403);
    expect(await write('PUT', 'Observation/other', 'mine')).toBe(403);
    expect(await write('DELETE', 'Observation/other', 'mine')).toBe(403);
  });

  test('is held to its scopes', async () => {
    const { access_token: token } = await launch({ scope: 'launch patient/Observation.read' });
    expect((await withToken(token, 'Observation')).status).toBe(200);
    expect((await withToken(token, 'DocumentReference')).status).toBe(403);
    expect((await withToken(token, 'Observation/mine', 'DELETE')).status).toBe(403);
  });
});

test.each([
  ['Robin Samplesworth', ['gleaner-registry']],
  ['Casey Exampleton', []],
])('openid-client signs in %s, with the roles %j', async (name, roles) => {
  const config = await oidc.discovery(new URL(hospital.url), 'app', undefined, oidc.None(), {
    execute: [oidc.allowInsecureRequests, oidc.enableNonRepudiationChecks],
  });
  const state = '"><b>state</b>';
  const start = oidc.buildAuthorizationUrl(config, {
    redirect_uri: REDIRECT,
    scope: 'openid profile',
    code_challenge: await oidc.calculatePKCECodeChallenge(VERIFIER),
    code_challenge_method: 'S256',
    nonce: 'once',
    state,
  });
  const page = await (await visit(start)).text();
  expect(page).not.toContain('<b>');
  const href = new RegExp(`href="([^"]+)"><strong>${name}`).exec(page)[1].replaceAll('&amp;', '&');
  const callback = new URL((await visit(new URL(href, start))).headers.get('location'));
  const checks = { pkceCodeVerifier: VERIFIER, expectedNonce: 'once', expectedState: state };
  const tokens = await oidc.authorizationCodeGrant(config, callback, checks);
  expect(tokens.claims()).toMatchObject({ name, roles });
});

describe('a backend service', () => {
  const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
  const assertion = (changes = {}, key = backendKeys.privateKey) =>
    new SignJWT({
      iss: 'backend',
      sub: 'backend',
      aud: smart.token_endpoint,
      exp: inSeconds(300),
      jti: crypto.randomUUID(),
      ...changes,
    })
      .setProtectedHeader({ alg: 'ES384', kid: 'k', typ: 'JWT' })
      .sign(key);
  const request = (client_assertion, scope = 'system/*.rs') =>
    postToken({
      grant_type: 'client_credentials',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion,
      scope,
    });

  test('gets one token for each assertion, and reaches every patient', async () => {
    const signed = await assertion();
    const { access_token: token } = await request(signed);
    expect((await (await withToken(token, 'Patient')).json()).total).toBe(2);
    expect((await request(signed)).error_description).toMatch(/used before/);
  });

  test.each([
    ['another audience', () => assertion({ aud: hospital.url }), /aud/],
    ['a past expiry', () => assertion({ exp: inSeconds(-5) }), /exp/],
    ['a far expiry', () => assertion({ exp: inSeconds(900) }), /five minutes/],
    ['a client without keys', () => assertion({ iss: 'app', sub: 'app' }), /no registered keys/],
    [
      'another key',
      async () => assertion({}, (await generateKeyPair('ES384')).privateKey),
      /signature/,
    ],
    ['no JWT at all', async () => 'text', /JWT/],
  ])('is refused with %s', async (_name, sign, cause) => {
    expect(await request(await sign())).toEqual({
      error: 'invalid_client',
      error_description: expect.stringMatching(cause),
    });
  });

  test("is refused a person's scopes", async () => {
    expect((await request(await assertion(), 'user/*.rs')).error).toBe('invalid_scope');
  });
});

test.each([
  ['http://app.example', 'http://app.example'],
  ['http://stranger.example', null],
])('a browser at %s is allowed: %s', async (origin, allowed) => {
  for (const url of [smart.token_endpoint, smart.jwks_uri, `${hospital.fhirUrl}/Patient`]) {
    const headers = { origin, 'access-control-request-method': 'POST' };
    const reply = await fetch(url, { method: 'OPTIONS', headers });
    expect(reply.headers.get('access-control-allow-origin')).toBe(allowed);
  }
});
