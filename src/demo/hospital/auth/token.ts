// https://hl7.org/fhir/smart-app-launch/app-launch.html#obtain-access-token
// https://hl7.org/fhir/smart-app-launch/backend-services.html#obtain-access-token
import { hash } from 'node:crypto';
import { createLocalJWKSet, decodeJwt, errors, jwtVerify } from 'jose';
import { SECONDS, type AccessToken, type Approval, type Authority } from './authority.ts';
import { OAuthError, required } from './oauth.ts';

export const ASSERTION_ALGORITHMS = ['RS384', 'ES384'];
const ASSERTION_TYPE = 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer';
const LONGEST_ASSERTION_SECONDS = 300;

interface TokenResponse extends AccessToken {
  readonly id_token?: string;
  readonly appContext?: string;
}

function signIdToken(authority: Authority, { clientId, user, nonce }: Approval): Promise<string> {
  const claims = {
    iss: authority.issuer,
    aud: clientId,
    sub: user.id,
    name: user.name,
    roles: user.roles,
    fhirUser: `${authority.fhirUrl}/Practitioner/${user.id}`,
    nonce,
  };
  return authority.keys.sign('RS256', claims, `${SECONDS.userToken}s`);
}

async function redeemCode(authority: Authority, form: URLSearchParams): Promise<TokenResponse> {
  const code = required(form, 'code');
  const approval = authority.codes.get(code);
  authority.codes.delete(code);
  if (!approval) throw new OAuthError('invalid_grant', 'The code is unknown, used or expired');

  const challenge = hash('sha256', required(form, 'code_verifier'), 'base64url');
  const matches = {
    client_id: required(form, 'client_id') === approval.clientId,
    redirect_uri: required(form, 'redirect_uri') === approval.redirectUri,
    code_verifier: challenge === approval.codeChallenge,
  };
  for (const [name, match] of Object.entries(matches)) {
    if (!match) throw new OAuthError('invalid_grant', `${name} does not match the code`);
  }

  const { scope, launch } = approval;
  const signsIn = scope.split(' ').includes('openid');
  return {
    ...authority.issueToken({ scope, patientId: launch?.patientId }, SECONDS.userToken),
    id_token: signsIn ? await signIdToken(authority, approval) : undefined,
    appContext: launch?.appContext,
  };
}

async function verifyAssertion(authority: Authority, assertion: string): Promise<void> {
  const { iss: clientId = '' } = decodeJwt(assertion);
  const jwks = authority.clients.get(clientId)?.jwks;
  if (!jwks) throw new OAuthError('invalid_client', 'The client has no registered keys');
  const { payload } = await jwtVerify(assertion, createLocalJWKSet(jwks), {
    algorithms: ASSERTION_ALGORITHMS,
    audience: authority.tokenUrl,
    subject: clientId,
    requiredClaims: ['exp', 'jti'],
  });
  if ((payload.exp ?? 0) > Math.ceil(Date.now() / 1000) + LONGEST_ASSERTION_SECONDS) {
    throw new OAuthError('invalid_client', 'The assertion lasts more than five minutes');
  }
  const use = `${clientId} ${payload.jti}`;
  if (authority.usedAssertions.has(use)) {
    throw new OAuthError('invalid_client', "The assertion's jti has been used before");
  }
  authority.usedAssertions.add(use);
}

async function admitBackend(authority: Authority, form: URLSearchParams): Promise<TokenResponse> {
  if (form.get('client_assertion_type') !== ASSERTION_TYPE) {
    throw new OAuthError('invalid_client', `client_assertion_type must be ${ASSERTION_TYPE}`);
  }
  await verifyAssertion(authority, required(form, 'client_assertion')).catch((error: unknown) => {
    throw error instanceof errors.JOSEError
      ? new OAuthError('invalid_client', error.message)
      : error;
  });
  const scope = required(form, 'scope');
  if (!scope.split(' ').every((one) => one.startsWith('system/'))) {
    throw new OAuthError('invalid_scope', 'A backend service can have only system/ scopes');
  }
  return authority.issueToken({ scope }, SECONDS.serviceToken);
}

export function exchange(authority: Authority, form: URLSearchParams): Promise<TokenResponse> {
  switch (required(form, 'grant_type')) {
    case 'authorization_code':
      return redeemCode(authority, form);
    case 'client_credentials':
      return admitBackend(authority, form);
    default:
      throw new OAuthError(
        'unsupported_grant_type',
        'Use authorization_code or client_credentials',
      );
  }
}
