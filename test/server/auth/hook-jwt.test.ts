import { createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, describe, expect, jest, test } from '@jest/globals';
import express from 'express';
import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose';
import { loadSettings } from '../../../src/runtime/settings.ts';
import { hookAuthentication } from '../../../src/server/auth/hook-jwt.ts';
import { createHookSigner } from '../../support/hook-jwt.ts';
import {
  afterThisTest,
  bare,
  json,
  recordingLogger,
  scriptedServer,
} from '../../support/scripted-server.ts';

const PUBLIC_URL = 'https://cds.example.org/gleaner';
const PATH = '/cds-services/lung-screening';
const AUDIENCE = PUBLIC_URL + PATH;
const ehr = await createHookSigner();
const stranger = await createHookSigner({ alg: 'RS384' });
const now = () => Math.floor(Date.now() / 1000);

afterAll(() => [ehr, stranger].forEach((signer) => signer.close()));

async function service(env = {}, claims = new Map()) {
  const { log, lines } = recordingLogger();
  const settings = loadSettings({
    GLEANER_TRUSTED_ISSUERS: ehr.trustedIssuers,
    GLEANER_PUBLIC_URL: `${PUBLIC_URL}/`,
    ...env,
  });
  const claimTokenId = async (issuer, jti, expiresAt) =>
    !claims.has(issuer + jti) && Boolean(claims.set(issuer + jti, expiresAt));
  const server = express()
    .use('/cds-services', hookAuthentication({ settings, log, claimTokenId }))
    .use((_request, response) => response.send(response.locals.issuer))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterThisTest(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** The issuer that was let in, or the status and the reason that was logged. */
  async function call(token, path = PATH) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(origin + path, { headers });
    const body = await response.text();
    if (response.ok) return body;
    expect(body).toBe('');
    return `${response.status} ${JSON.parse(lines.at(-1)).reason}`;
  }
  return { call, origin, lines };
}

test('a token for another service is refused, and the right one passes a proxy', async () => {
  const { call, lines } = await service();
  const other = await ehr.sign(`${PUBLIC_URL}/cds-services/tobacco-cessation`);
  expect(await call(other)).toMatch(/^401 its aud/);
  expect(JSON.parse(lines[0]).expectedAudience).toBe(AUDIENCE);
  expect(await call(await ehr.sign(AUDIENCE))).toBe(ehr.issuer);
});

test.each(['/cds-services', `${PATH}/feedback`])('%s needs a token of its own', async (path) => {
  const { call } = await service();
  expect(await call(undefined, path)).toBe('401 the call has no bearer token');
  expect(await call(await ehr.sign(AUDIENCE), path)).toMatch(/^401 its aud/);
  expect(await call(await ehr.sign(['other', PUBLIC_URL + path]), path)).toBe(ehr.issuer);
});

test.each([
  [{ exp: now() - 120, iat: now() - 300 }, {}, 'expired'],
  [{ exp: now() + 7200 }, {}, 'more than 60 minutes'],
  [{ iat: now() + 7200, exp: now() + 7500 }, {}, 'in the future'],
  [{ nbf: now() + 600 }, {}, 'nbf'],
  [{ exp: undefined }, {}, 'no exp'],
  [{ iat: undefined }, {}, 'no iat'],
  [{ jti: undefined }, {}, 'no jti'],
  [{ aud: undefined }, {}, 'no aud'],
  [{ jti: { MARKER: 1 } }, {}, 'jti is not text'],
  [{ iss: 'MARKER' }, {}, 'its iss'],
  [{ aud: 'MARKER' }, {}, 'its aud'],
  [{}, { kid: 'MARKER' }, 'no key'],
  [{}, { typ: 'at+jwt' }, 'its typ'],
])('case %# of a wrong claim or header is a bare 401', async (claims, header, reason) => {
  const { call, lines } = await service();
  const token = await ehr.sign(AUDIENCE, claims, header);
  expect(await call(token)).toMatch(new RegExp(`^401 .*${reason}`));
  for (const secret of ['MARKER', ...token.split('.')]) expect(lines.join()).not.toContain(secret);
});

test('unsigned, symmetric, altered and foreign tokens are refused', async () => {
  const { call } = await service();
  const good = await ehr.sign(AUDIENCE);
  const claims = decodeJwt(good);
  const sharedSecret = Buffer.from(JSON.stringify(ehr.keySet.keys[0]));
  const symmetric = await new SignJWT(claims)
    .setProtectedHeader({ alg: 'HS384' })
    .sign(sharedSecret);
  const otherSignature = (await ehr.sign('other')).split('.')[2];

  expect(await call(new UnsecuredJWT(claims).encode())).toMatch(/^401 its alg/);
  expect(await call(symmetric)).toMatch(/^401 its alg/);
  expect(await call(good.replace(/[^.]+$/, otherSignature))).toMatch(/^401 the signature/);
  expect(await call(await stranger.sign(AUDIENCE))).toMatch(/^401 no key/);
  expect(await call('a.b')).toMatch(/^401 it is not a well-formed/);
  expect(await call(good)).toBe(ehr.issuer);
});

test('a token works once among services that share a store, which keeps it long enough', async () => {
  const claims = new Map();
  const [first, second] = [await service({}, claims), await service({}, claims)];
  const exp = now() + 900;
  const token = await ehr.sign(AUDIENCE, { exp });
  expect(await first.call(token)).toBe(ehr.issuer);
  expect(await second.call(token)).toBe('401 its jti has been used before');
  expect([...claims.values()]).toEqual([new Date((exp + 60) * 1000)]);
});

test('a store that fails lets nobody in', async () => {
  const broken = new Map();
  broken.has = () => {
    throw new Error('The database is down');
  };
  const { origin } = await service({}, broken);
  const headers = { authorization: `Bearer ${await ehr.sign(AUDIENCE)}` };
  expect((await fetch(origin + PATH, { headers })).status).toBe(500);
});

test('without a public URL the audience is the listening address, not the Host header', async () => {
  const { call, origin } = await service({ GLEANER_PUBLIC_URL: '' });
  expect(await call(await ehr.sign(origin + PATH))).toBe(ehr.issuer);
  const token = await ehr.sign(`http://other.example${PATH}`);
  const headers = { host: 'other.example', authorization: `Bearer ${token}` };
  const [response] = await once(get(origin + PATH, { headers }), 'response');
  expect(response.resume().statusCode).toBe(401);
});

describe('key sets', () => {
  test('a listed one is fetched once, and an unlisted jku never', async () => {
    const listed = await scriptedServer(json(ehr.keySet));
    const unlisted = await scriptedServer(json(stranger.keySet));
    const jku = `${listed.origin}/keys`;
    const { call } = await service({ GLEANER_TRUSTED_ISSUERS: `${ehr.issuer}=${jku}` });
    expect(await call(await ehr.sign(AUDIENCE, {}, { jku }))).toBe(ehr.issuer);
    expect(await call(await ehr.sign(AUDIENCE))).toBe(ehr.issuer);
    const foreign = await stranger.sign(AUDIENCE, {}, { jku: unlisted.origin });
    expect(await call(foreign)).toMatch(/^401 its jku/);
    expect([listed.seen.length, unlisted.seen.length]).toEqual([1, 0]);
  });

  test('one that is down refuses calls, and says so', async () => {
    const down = await scriptedServer(bare(503));
    const { call } = await service({ GLEANER_TRUSTED_ISSUERS: `${ehr.issuer}=${down.origin}` });
    expect(await call(await ehr.sign(AUDIENCE))).toMatch(/^401 .*could not be fetched/);
  });

  describe('ten minutes after one was fetched', () => {
    async function later(...replies) {
      const keys = await scriptedServer(json(ehr.keySet), ...replies);
      const { call, lines } = await service({
        GLEANER_TRUSTED_ISSUERS: `${ehr.issuer}=${keys.origin}`,
      });
      const start = Date.now();
      const clock = jest.spyOn(Date, 'now');
      afterThisTest(() => clock.mockRestore());
      async function callAt(minutes) {
        const token = await ehr.sign(AUDIENCE);
        clock.mockReturnValue(start + minutes * 60_000);
        return call(token).finally(() => clock.mockReturnValue(start));
      }
      expect(await callAt(0)).toBe(ehr.issuer);
      return { callAt, keys, lines };
    }

    test('its keys stand for an hour while it is down, and it is not asked at every call', async () => {
      const { callAt, keys, lines } = await later(bare(503));
      expect([await callAt(11), await callAt(11.1)]).toEqual([ehr.issuer, ehr.issuer]);
      expect(keys.seen).toHaveLength(2);
      expect(lines.join()).toContain('its last keys stand');
      expect(await callAt(61)).toMatch(/^401 .*could not be fetched/);
    });

    test('a key that it has withdrawn is refused', async () => {
      const { callAt } = await later(json(stranger.keySet));
      expect(await callAt(9)).toBe(ehr.issuer);
      expect(await callAt(11)).toMatch(/^401 no key/);
    });
  });

  test("an issuer may have several, but cannot sign with another issuer's", async () => {
    const both = `${stranger.trustedIssuers}, ${ehr.trustedIssuers}, clinic=${stranger.keySetFile}`;
    const { call } = await service({ GLEANER_TRUSTED_ISSUERS: both });
    expect(await call(await ehr.sign(AUDIENCE))).toBe(ehr.issuer);
    expect(await call(await stranger.sign(AUDIENCE))).toBe(ehr.issuer);
    expect(await call(await ehr.sign(AUDIENCE, { iss: 'clinic' }))).toMatch(/^401 no key/);
  });

  test('a PEM public key serves as one', async () => {
    const key = createPublicKey({ key: stranger.keySet.keys[0], format: 'jwk' });
    const path = `${stranger.keySetFile}.pem`;
    writeFileSync(path, key.export({ type: 'spki', format: 'pem' }));
    const { call } = await service({ GLEANER_TRUSTED_ISSUERS: `${ehr.issuer}=${path}` });
    expect(await call(await stranger.sign(AUDIENCE))).toBe(ehr.issuer);
    expect(await call(await ehr.sign(AUDIENCE))).toMatch(/^401/);
  });

  test('none, a missing file or a secret key stops the start', async () => {
    const path = `${ehr.keySetFile}.secret`;
    writeFileSync(path, JSON.stringify({ keys: [{ kty: 'oct', k: 'c2VjcmV0' }] }));
    const start = (issuers) => service({ GLEANER_TRUSTED_ISSUERS: issuers });
    await expect(start('')).rejects.toMatchObject({ name: 'SettingsError' });
    await expect(start(`a=${path}.absent`)).rejects.toThrow('cannot be read (ENOENT)');
    await expect(start(`a=${path}`)).rejects.toThrow('must hold public keys');
  });
});
