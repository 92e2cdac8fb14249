import type { Logger } from '../../../runtime/log.ts';
import { requireFhirUrl, type Settings } from '../../../runtime/settings.ts';
import type { Http } from '../http.ts';
import { discoverTokenEndpoint, type TokenEndpoint } from './discovery.ts';
import { requestGrant, type ClientIdentity } from './grant.ts';
import { neededScopes } from './scopes.ts';
import { readSigningKey } from './signing-key.ts';
import { fixedToken, RenewingTokens, type TokenSource } from './tokens.ts';

/** Gleaner's own access, for work that outlives a hook. Undefined when the site gave it none. */
export function ownTokens(settings: Settings, http: Http, log: Logger): TokenSource | undefined {
  if (settings.fhirToken) return fixedToken(settings.fhirToken);
  const identity = identityOf(settings);
  if (!identity) return undefined;
  const scopes = settings.scopes ?? neededScopes(settings);
  let endpoint: TokenEndpoint | undefined;
  if (settings.tokenUrl) endpoint = { url: settings.tokenUrl };
  return new RenewingTokens(async () => {
    try {
      endpoint ??= await discoverTokenEndpoint(requireFhirUrl(settings), http);
      return await requestGrant(endpoint, identity, scopes, http);
    } catch (error) {
      if (!http.closed) log.warn({ err: error }, 'No access token could be had');
      throw error;
    }
  });
}

function identityOf(settings: Settings): ClientIdentity | undefined {
  const { clientId, clientSecret, privateKeyFile } = settings;
  const key =
    privateKeyFile && readSigningKey(privateKeyFile, 'The file in GLEANER_PRIVATE_KEY_FILE');
  if (!clientId) return undefined;
  if (key) return { clientId, key };
  return clientSecret ? { clientId, secret: clientSecret } : undefined;
}
