import type { Logger } from '../../runtime/log.ts';
import { requireFhirUrl, type Settings } from '../../runtime/settings.ts';
import { CapabilityCache } from './capabilities.ts';
import { FhirConnection } from './connection.ts';
import { ownTokens } from './credentials/index.ts';
import { Http } from './http.ts';
import { RestClient } from './rest-client.ts';
import { Transport, type RequestEvent } from './transport.ts';
import { UrlGuard } from './url-guard.ts';

export type { FhirConnection } from './connection.ts';
export { publicKeySet } from './credentials/signing-key.ts';
export type { RequestEvent } from './transport.ts';

export interface ConnectOptions {
  readonly log: Logger;
  /** Called after each try of each request, for metrics. */
  readonly onRequest?: (event: RequestEvent) => void;
}

/** Sends nothing yet. Throws a `SettingsError` when the FHIR URL or the private key is wanting. */
export function connectFhir(
  settings: Settings,
  { log, onRequest }: ConnectOptions,
): FhirConnection {
  const baseUrl = requireFhirUrl(settings);
  const timeoutMs = settings.fhirTimeoutMs;
  const http = new Http({ timeoutMs, maxReplyMb: settings.fhirMaxReplyMb });
  const transport = new Transport({
    http,
    guard: new UrlGuard(baseUrl, settings.attachmentHosts),
    concurrency: settings.fhirConcurrency,
    timeoutMs,
    onRequest(event) {
      log.debug(event, 'FHIR request');
      onRequest?.(event);
    },
  });
  const tokens = ownTokens(settings, http, log);
  const server = {
    baseUrl,
    transport,
    rest: new RestClient(baseUrl, transport),
    capabilities: new CapabilityCache(),
    ownTokens: tokens,
  };
  return new FhirConnection(server, { tokens, background: false });
}
