import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { expect, test } from '@jest/globals';
import express from 'express';
import { generateKeyPair, SignJWT } from 'jose';
import { loadSettings } from '../../../src/runtime/settings.ts';
import { connectProvider } from '../../../src/server/registry/access/provider.ts';
import { afterThisTest } from '../../support/databases.ts';

const ROLE = 'gleaner-registry';
const keys = generateKeyPair('ES256');

/** Signs in at a provider that gives these claims, and gives what it saw of the client. */
async function signIn({ claims = {}, profile = {}, metadata = {}, settings = {} }) {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  afterThisTest(() => server.close());
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  app.get('/.well-known/openid-configuration', (_, response) => {
    response.json({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      userinfo_endpoint: `${issuer}/profile`,
      id_token_signing_alg_values_supported: ['ES256'],
      ...metadata,
    });
  });
  app.get('/profile', (_, response) => void response.json({ sub: 'u1', ...profile }));
  const given = { GLEANER_REGISTRY_ISSUER: issuer, GLEANER_REGISTRY_CLIENT_ID: 'g', ...settings };
  const provider = connectProvider(loadSettings(given), `${issuer}/callback`)!;
  const { attempt } = await provider.begin();

  let client;
  app.post('/token', express.urlencoded(), async (request, response) => {
    client = request.headers.authorization ?? request.body.client_secret;
    const token = new SignJWT({
      iss: issuer,
      aud: 'g',
      sub: 'u1',
      nonce: attempt.nonce,
      ...claims,
    });
    token.setProtectedHeader({ alg: 'ES256' }).setIssuedAt().setExpirationTime('1m');
    const id_token = await token.sign((await keys).privateKey);
    response.json({ access_token: 'a', token_type: 'Bearer', id_token });
  });
  const identity = await provider.complete(`?code=c&state=${attempt.state}`, attempt);
  return { ...identity, client };
}

test.each([
  ['roles', { roles: ['other', ROLE] }, true],
  ['roles', { roles: ROLE }, true],
  ['realm_access.roles', { realm_access: { roles: [ROLE] } }, true],
  ['https://example.org/roles', { 'https://example.org/roles': [ROLE] }, true],
  ['roles', { roles: `not-${ROLE}` }, false],
  ['roles', { groups: [ROLE] }, false],
  ['realm_access.roles', { realm_access: null }, false],
])('looks for the role at %s in %j', async (claim, claims, hasRole) => {
  const settings = { GLEANER_REGISTRY_ROLE_CLAIM: claim };
  expect(await signIn({ claims, settings })).toMatchObject({ hasRole });
});

test('asks for the profile only when the token has no such claim', async () => {
  const profile = { roles: [ROLE] };
  expect(await signIn({ profile })).toMatchObject({ hasRole: true });
  expect(await signIn({ profile, claims: { roles: [] } })).toMatchObject({ hasRole: false });
});

test('sends the secret in a way that the provider takes', async () => {
  const settings = { GLEANER_REGISTRY_CLIENT_SECRET: 's' };
  const metadata = { token_endpoint_auth_methods_supported: ['client_secret_post'] };
  expect((await signIn({ settings })).client).toBe(`Basic ${btoa('g:s')}`);
  expect((await signIn({ settings, metadata })).client).toBe('s');
});

test.each([{ aud: 'another-app' }, { nonce: 'another-attempt' }])('refuses %j', async (claims) => {
  await expect(signIn({ claims: { roles: [ROLE], ...claims } })).rejects.toThrow(/claim value/);
});
