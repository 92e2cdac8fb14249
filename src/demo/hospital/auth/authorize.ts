// https://hl7.org/fhir/smart-app-launch/app-launch.html#obtain-authorization-code
import type { Response } from 'express';
import { SECONDS, type Approval, type Authority, type Launch } from './authority.ts';
import { OAuthError, required } from './oauth.ts';
import { signInPage } from './sign-in-page.ts';
import { DEFAULT_USER_ID, userOf, USERS } from './users.ts';

function expectValue(request: URLSearchParams, name: string, value: string, code: string): void {
  if (request.get(name) !== value) throw new OAuthError(code, `${name} must be ${value}`);
}

function launchOf(authority: Authority, request: URLSearchParams): Launch {
  const launch = authority.launches.get(required(request, 'launch'));
  if (!launch) throw new OAuthError('invalid_request', 'The launch is unknown or has expired');
  expectValue(request, 'aud', authority.fhirUrl, 'invalid_request');
  return launch;
}

/** Gives nothing while it is not yet known who the user is. */
function approve(authority: Authority, request: URLSearchParams): Approval | undefined {
  expectValue(request, 'response_type', 'code', 'unsupported_response_type');
  expectValue(request, 'code_challenge_method', 'S256', 'invalid_request');
  const codeChallenge = required(request, 'code_challenge');
  const scopes = required(request, 'scope').split(' ');
  if (request.has('launch') && !scopes.includes('launch')) {
    throw new OAuthError('invalid_scope', 'An EHR launch needs the launch scope');
  }
  const launch = scopes.includes('launch') ? launchOf(authority, request) : undefined;
  const user = launch
    ? userOf(launch.userId ?? DEFAULT_USER_ID)
    : USERS.find(({ id }) => id === request.get('user'));
  if (!user) return undefined;
  // A person is never given a backend's scopes, and there are no refresh tokens.
  const granted = scopes.filter((scope) => !/^system\/|^(online|offline)_access$/.test(scope));
  return {
    clientId: required(request, 'client_id'),
    redirectUri: required(request, 'redirect_uri'),
    nonce: request.get('nonce') ?? undefined,
    scope: granted.join(' '),
    codeChallenge,
    user,
    launch,
  };
}

export function authorize(
  authority: Authority,
  request: URLSearchParams,
  response: Response,
): void {
  // These two faults are answered in place: an unregistered address is never redirected to.
  const client = authority.clients.get(required(request, 'client_id'));
  if (!client) throw new OAuthError('invalid_client', 'The client is not registered');
  const redirectUri = required(request, 'redirect_uri');
  if (!client.redirectUris?.includes(redirectUri)) {
    throw new OAuthError('invalid_request', 'The redirect_uri is not registered for this client');
  }

  const redirect = (answer: Record<string, string>): void => {
    const target = new URL(redirectUri);
    for (const [name, value] of Object.entries(answer)) target.searchParams.set(name, value);
    const state = request.get('state');
    if (state !== null) target.searchParams.set('state', state);
    response.redirect(target.href);
  };
  try {
    const approval = approve(authority, request);
    if (approval) redirect({ code: authority.codes.issue(approval, SECONDS.code) });
    else response.type('html').send(signInPage(request));
  } catch (error) {
    if (!(error instanceof OAuthError)) throw error;
    redirect(error.toJSON());
  }
}
