import { randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import { z } from 'zod';
import { FhirError } from '../../errors.ts';
import { failureOfStatus } from '../failures.ts';
import { jsonOf, type Http, type Reply } from '../http.ts';
import type { TokenEndpoint } from './discovery.ts';
import { publicJwk, type SigningKey } from './signing-key.ts';
import type { Grant } from './tokens.ts';

export type ClientIdentity =
  | { readonly clientId: string; readonly key: SigningKey }
  | { readonly clientId: string; readonly secret: string };

interface Proof {
  readonly fields?: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
}

/** SMART allows five minutes; four leaves room for a clock that runs ahead. */
const ASSERTION_LIFETIME = '4m';
const USUAL_TOKEN_SECONDS = 300;

const tokenReply = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().positive().catch(USUAL_TOKEN_SECONDS),
  scope: z.string().optional().catch(undefined),
});

/** Only the codes of RFC 6749 are repeated, since a description can quote the request. */
const refusal = z.object({
  error: z.enum([
    'invalid_request',
    'invalid_client',
    'invalid_grant',
    'invalid_scope',
    'unauthorized_client',
    'unsupported_grant_type',
  ]),
});

/** The client credentials grant: https://hl7.org/fhir/smart-app-launch/backend-services.html */
export async function requestGrant(
  endpoint: TokenEndpoint,
  identity: ClientIdentity,
  scopes: readonly string[],
  http: Http,
): Promise<Grant> {
  const proof = await proofOf(identity, endpoint);
  const fields = { grant_type: 'client_credentials', scope: scopes.join(' '), ...proof.fields };
  const opened = await http.open(new URL(endpoint.url), {
    method: 'POST',
    headers: {
      accept: 'application/json',
      'content-type': 'application/x-www-form-urlencoded',
      ...proof.headers,
    },
    body: new URLSearchParams(fields).toString(),
  });
  const reply = await http.readWhole(opened);
  const granted = reply.status < 300 ? tokenReply.safeParse(jsonOf(reply)).data : undefined;
  if (!granted) throw failureOfGrant(reply);
  return {
    token: granted.access_token,
    lifetimeMs: granted.expires_in * 1000,
    scopes: granted.scope?.split(/\s+/),
  };
}

async function proofOf(identity: ClientIdentity, endpoint: TokenEndpoint): Promise<Proof> {
  const { clientId } = identity;
  if ('key' in identity) {
    const fields = {
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: await signAssertion(clientId, identity.key, endpoint.url),
    };
    return { fields };
  }
  const methods = endpoint.authMethods ?? [];
  if (methods.includes('client_secret_post') && !methods.includes('client_secret_basic')) {
    return { fields: { client_id: clientId, client_secret: identity.secret } };
  }
  const pair = `${encodeURIComponent(clientId)}:${encodeURIComponent(identity.secret)}`;
  return { headers: { authorization: `Basic ${Buffer.from(pair).toString('base64')}` } };
}

async function signAssertion(clientId: string, key: SigningKey, tokenUrl: string): Promise<string> {
  const { kid } = await publicJwk(key);
  return new SignJWT()
    .setProtectedHeader({ alg: key.algorithm, kid, typ: 'JWT' })
    .setIssuer(clientId)
    .setSubject(clientId)
    .setAudience(tokenUrl)
    .setJti(randomUUID())
    .setIssuedAt()
    .setExpirationTime(ASSERTION_LIFETIME)
    .sign(key.privateKey);
}

function failureOfGrant(reply: Reply): FhirError {
  const { status, headers } = reply;
  const { failure, retryAfterMs } = failureOfStatus(status, headers, false);
  const code = refusal.safeParse(jsonOf(reply)).data?.error;
  const message = `The token URL answered ${status}${code ? ` (${code})` : ''} and gave no token.`;
  if (failure === 'unavailable') return new FhirError(failure, message, status, retryAfterMs);
  return new FhirError('unauthorized', message, status);
}
