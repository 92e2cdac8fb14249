import { Router } from 'express';
import type { Service } from '../../service.ts';
import type { Provider } from './provider.ts';
import { cookieOptions, readCookie, type Sessions } from './sessions.ts';

/** Why the browser is back at the registry without a session. The page puts it into words. */
export type SignInProblem = 'no-role' | 'expired' | 'failed' | 'unreachable';

const ATTEMPT_COOKIE = 'gleaner_sign_in';
const ATTEMPT_MS = 600_000;

export function signInRouter(service: Service, provider: Provider, sessions: Sessions): Router {
  const { audit, log } = service.gleaner;
  const home = `${service.publicUrl}/registry/`;
  const cookie = cookieOptions(service.publicUrl);
  const refusal = (problem: SignInProblem): string => `${home}?problem=${problem}`;

  return Router()
    .get('/sign-in', async (_request, response) => {
      try {
        const { url, attempt } = await provider.begin();
        const kept = [attempt.state, attempt.nonce, attempt.verifier].join('.');
        response.cookie(ATTEMPT_COOKIE, kept, { ...cookie, maxAge: ATTEMPT_MS });
        response.redirect(url.href);
      } catch (error) {
        log.error(causeOf(error), 'GLEANER_REGISTRY_ISSUER gave no OpenID configuration');
        response.redirect(refusal('unreachable'));
      }
    })
    .get('/callback', async (request, response) => {
      const [state, nonce, verifier] = readCookie(request, ATTEMPT_COOKIE)?.split('.') ?? [];
      response.clearCookie(ATTEMPT_COOKIE, cookie);
      if (!state || !nonce || !verifier) return response.redirect(refusal('expired'));

      const { search } = new URL(request.url, home);
      const identity = await provider
        .complete(search, { state, nonce, verifier })
        .catch((error: unknown) => log.warn(causeOf(error), 'A sign-in to the registry failed'));
      if (!identity) return response.redirect(refusal('failed'));

      const action = identity.hasRole ? 'registry.sign-in' : 'registry.refused';
      await audit({ actor: identity.actor, action });
      if (!identity.hasRole) return response.redirect(refusal('no-role'));
      await sessions.start(response, identity);
      return response.redirect(home);
    });
}

/** The library's fixed messages and OAuth's error code. The rest of the error can hold tokens. */
function causeOf(error: unknown): Record<string, string | undefined> {
  const { message, cause, error: oauthError } = error as Error & { error?: string };
  const detail = cause instanceof Error ? (cause as NodeJS.ErrnoException) : undefined;
  return { reason: message, code: detail?.code, oauthError: oauthError?.slice(0, 40) };
}
