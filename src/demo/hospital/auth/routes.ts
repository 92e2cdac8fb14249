import express from 'express';
import type { ErrorRequestHandler, Router } from 'express';
import type { Authority } from './authority.ts';
import { authorize } from './authorize.ts';
import { OAuthError } from './oauth.ts';
import { ASSERTION_ALGORITHMS, exchange } from './token.ts';

const SMART_CAPABILITIES = [
  'launch-ehr',
  'context-ehr-patient',
  'client-public',
  'client-confidential-asymmetric',
  'sso-openid-connect',
  'permission-patient',
  'permission-user',
  'permission-v1',
  'permission-v2',
];

const sendOAuthError: ErrorRequestHandler = (error, _request, response, next) => {
  if (error instanceof OAuthError) response.status(400).json(error);
  else next(error);
};

/** A SMART and OpenID Connect authorisation server that sets no cookie. */
export function authRoutes(authority: Authority): Router {
  const metadata = {
    issuer: authority.issuer,
    jwks_uri: authority.jwksUrl,
    authorization_endpoint: `${authority.issuer}/auth/authorize`,
    token_endpoint: authority.tokenUrl,
    response_types_supported: ['code'],
    grant_types_supported: ['authorization_code', 'client_credentials'],
    code_challenge_methods_supported: ['S256'],
    subject_types_supported: ['public'],
    id_token_signing_alg_values_supported: ['RS256'],
    token_endpoint_auth_methods_supported: ['none', 'private_key_jwt'],
    token_endpoint_auth_signing_alg_values_supported: ASSERTION_ALGORITHMS,
  };
  const form = express.text({ type: 'application/x-www-form-urlencoded' });

  return express
    .Router()
    .get('/.well-known/openid-configuration', (_request, response) => {
      response.json(metadata);
    })
    .get('/fhir/.well-known/smart-configuration', (_request, response) => {
      response.json({ ...metadata, capabilities: SMART_CAPABILITIES });
    })
    .get('/.well-known/jwks.json', async (_request, response) => {
      response.json(await authority.keys.publicSet());
    })
    .get('/auth/authorize', (request, response) => {
      authorize(authority, new URL(request.url, authority.issuer).searchParams, response);
    })
    .post('/auth/token', form, async (request, response) => {
      response.set({ 'Cache-Control': 'no-store', Pragma: 'no-cache' });
      response.json(await exchange(authority, new URLSearchParams(request.body)));
    })
    .use(sendOAuthError);
}
