import { z } from 'zod';
import { isLoopback } from '../../../runtime/settings.ts';
import { FhirError } from '../../errors.ts';
import { failureOfStatus } from '../failures.ts';
import { jsonOf, type Http } from '../http.ts';

export interface TokenEndpoint {
  readonly url: string;
  readonly authMethods?: readonly string[];
}

/** Where a user is sent to approve a SMART app, and where the app then gets its token. */
export interface LaunchEndpoints {
  readonly authorizeUrl: string;
  readonly tokenUrl: string;
}

const smartConfiguration = z.object({
  authorization_endpoint: z.string().optional().catch(undefined),
  token_endpoint: z.string(),
  token_endpoint_auth_methods_supported: z.array(z.string()).optional().catch(undefined),
});

const uri = z.object({ url: z.string(), valueUri: z.string().optional() });
const security = z.object({
  extension: z.array(z.object({ extension: z.array(uri).default([]) })),
});
const securedStatement = z.object({ rest: z.array(z.object({ security: security.optional() })) });

/** From the SMART configuration or, as servers of SMART 1 publish it, the CapabilityStatement. */
export async function discoverTokenEndpoint(baseUrl: string, http: Http): Promise<TokenEndpoint> {
  const smart = await readSmartConfiguration(baseUrl, http);
  const named = smart?.token_endpoint ?? (await readOauthUris(baseUrl, http)).get('token');
  if (!named || !URL.canParse(named, `${baseUrl}/`)) {
    throw new FhirError('unauthorized', 'The server names no token URL. Set GLEANER_TOKEN_URL.');
  }
  const url = new URL(named, `${baseUrl}/`);
  if (!isSafeForCredentials(url, new URL(baseUrl))) {
    const message = 'The token URL that the server names is not HTTPS. Set GLEANER_TOKEN_URL.';
    throw new FhirError('unauthorized', message);
  }
  // An assertion's audience is compared as text, so an absolute URL keeps the server's spelling.
  return {
    url: URL.canParse(named) ? named : url.href,
    authMethods: smart?.token_endpoint_auth_methods_supported,
  };
}

export async function discoverLaunchEndpoints(
  baseUrl: string,
  http: Http,
): Promise<LaunchEndpoints> {
  const smart = await readSmartConfiguration(baseUrl, http);
  const uris = smart?.authorization_endpoint ? undefined : await readOauthUris(baseUrl, http);
  const checked = (named: string | undefined): string => {
    const url = named ? URL.parse(named, `${baseUrl}/`) : null;
    if (url && isSafeForCredentials(url, new URL(baseUrl))) return url.href;
    throw new FhirError(
      'unsupported',
      'The FHIR server names no HTTPS endpoints for a SMART launch.',
    );
  };
  return {
    authorizeUrl: checked(smart?.authorization_endpoint ?? uris?.get('authorize')),
    tokenUrl: checked(smart?.token_endpoint ?? uris?.get('token')),
  };
}

function isSafeForCredentials(url: URL, base: URL): boolean {
  if (url.protocol === 'https:' || url.origin === base.origin) return true;
  return url.protocol === 'http:' && isLoopback(url.hostname) && isLoopback(base.hostname);
}

async function readSmartConfiguration(
  baseUrl: string,
  http: Http,
): Promise<z.output<typeof smartConfiguration> | undefined> {
  const url = `${baseUrl}/.well-known/smart-configuration`;
  return smartConfiguration.safeParse(await getJson(url, 'application/json', http)).data;
}

async function readOauthUris(
  baseUrl: string,
  http: Http,
): Promise<Map<string, string | undefined>> {
  const statement = await getJson(`${baseUrl}/metadata`, 'application/fhir+json', http);
  const servers = securedStatement.safeParse(statement).data?.rest ?? [];
  const extensions = servers.flatMap((server) => server.security?.extension ?? []);
  return new Map(
    extensions.flatMap(({ extension }) => extension).map(({ url, valueUri }) => [url, valueUri]),
  );
}

/** Undefined when the server has no such page. */
async function getJson(url: string, accept: string, http: Http): Promise<unknown> {
  const opened = await http.open(new URL(url), { method: 'GET', headers: { accept } });
  const reply = await http.readWhole(opened);
  if (reply.status === 200) return jsonOf(reply);
  const error = failureOfStatus(reply.status, reply.headers, false);
  if (error.failure === 'unavailable') throw error;
  return undefined;
}
