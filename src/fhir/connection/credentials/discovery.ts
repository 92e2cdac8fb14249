import { z } from 'zod';
import { isLoopback } from '../../../runtime/settings.ts';
import { FhirError } from '../../errors.ts';
import { failureOfStatus } from '../failures.ts';
import { jsonOf, type Http } from '../http.ts';

export interface TokenEndpoint {
  readonly url: string;
  readonly authMethods?: readonly string[];
}

const smartConfiguration = z.object({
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
  const smart = smartConfiguration.safeParse(
    await getJson(`${baseUrl}/.well-known/smart-configuration`, 'application/json', http),
  ).data;
  const named =
    smart?.token_endpoint ??
    tokenUrlIn(await getJson(`${baseUrl}/metadata`, 'application/fhir+json', http));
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

function isSafeForCredentials(url: URL, base: URL): boolean {
  if (url.protocol === 'https:' || url.origin === base.origin) return true;
  return url.protocol === 'http:' && isLoopback(url.hostname) && isLoopback(base.hostname);
}

function tokenUrlIn(statement: unknown): string | undefined {
  const servers = securedStatement.safeParse(statement).data?.rest ?? [];
  const extensions = servers.flatMap((server) => server.security?.extension ?? []);
  return extensions.flatMap(({ extension }) => extension).find(({ url }) => url === 'token')
    ?.valueUri;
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
