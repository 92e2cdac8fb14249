// https://openid.net/specs/openid-connect-core-1_0.html#CodeFlowAuth
import * as oidc from 'openid-client';
import { isLoopback, SettingsError, type Settings } from '../../../runtime/settings.ts';

/** What the browser keeps between leaving for the provider and coming back. */
interface Attempt {
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

interface Identity {
  /** The subject with its issuer, for the audit trail. */
  readonly actor: string;
  readonly name: string;
  readonly hasRole: boolean;
}

export interface Provider {
  begin(): Promise<{ url: URL; attempt: Attempt }>;
  /** Throws unless the provider's answer proves who signed in. */
  complete(query: string, attempt: Attempt): Promise<Identity>;
}

const TIMEOUT_SECONDS = 10;

/** Gives nothing when no sign-in is configured. Asks nothing of the provider until it is needed. */
export function connectProvider(settings: Settings, callbackUrl: string): Provider | undefined {
  const { registryIssuer, registryClientId: clientId, registryClientSecret: secret } = settings;
  if (!registryIssuer && !clientId && !secret) return undefined;
  if (!registryIssuer || !clientId) {
    throw new SettingsError(
      'Signing in to the registry needs both GLEANER_REGISTRY_ISSUER and GLEANER_REGISTRY_CLIENT_ID.',
    );
  }
  const issuer = requireSecure(registryIssuer, 'GLEANER_REGISTRY_ISSUER');
  requireSecure(callbackUrl, 'GLEANER_PUBLIC_URL');
  const authentication = secret ? sendSecret(secret) : oidc.None();
  const execute = issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];

  let discovered: oidc.Configuration | undefined;
  const discover = async (): Promise<oidc.Configuration> =>
    (discovered ??= await oidc.discovery(issuer, clientId, undefined, authentication, {
      execute,
      timeout: TIMEOUT_SECONDS,
    }));

  return {
    async begin() {
      const verifier = oidc.randomPKCECodeVerifier();
      const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier };
      const url = oidc.buildAuthorizationUrl(await discover(), {
        redirect_uri: callbackUrl,
        scope: [...new Set(['openid', ...settings.registryScopes])].join(' '),
        state: attempt.state,
        nonce: attempt.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
      });
      return { url, attempt };
    },
    async complete(query, { state, nonce, verifier }) {
      const configuration = await discover();
      const tokens = await oidc.authorizationCodeGrant(configuration, new URL(query, callbackUrl), {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      });
      const claims = tokens.claims();
      if (!claims) throw new Error('The provider sent no ID token.');
      let roles = claimAt(claims, settings.registryRoleClaim);
      // Some providers keep groups out of the ID token.
      if (roles === undefined && configuration.serverMetadata().userinfo_endpoint) {
        const profile = await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub);
        roles = claimAt(profile, settings.registryRoleClaim);
      }
      const names = [claims.name, claims.preferred_username, claims.email];
      return {
        actor: `${claims.sub} via ${claims.iss}`,
        name: names.find((name) => typeof name === 'string') ?? claims.sub,
        hasRole: [roles].flat().includes(settings.registryRole),
      };
    },
  };
}

/** Basic authentication is the standard's default, for a provider that does not say. */
function sendSecret(secret: string): oidc.ClientAuth {
  return (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    const send = takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    return send(secret)(server, ...request);
  };
}

/** A name may hold dots itself, as a namespaced claim does, or be a path such as Keycloak's. */
function claimAt(claims: Readonly<Record<string, unknown>>, name: string): unknown {
  const step = (within: unknown, part: string): unknown =>
    (within as Record<string, unknown> | undefined)?.[part];
  return claims[name] ?? name.split('.').reduce(step, claims);
}

function requireSecure(address: string, setting: string): URL {
  const url = new URL(address);
  if (url.protocol === 'https:' || isLoopback(url.hostname)) return url;
  throw new SettingsError(`Signing in to the registry needs an https:// URL in ${setting}.`);
}
