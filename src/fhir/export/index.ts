// https://hl7.org/fhir/uv/bulkdata/export.html
import { z } from 'zod';
import { failureOfStatus, retryAfterMs } from '../connection/failures.ts';
import { jsonOf, type Reply } from '../connection/http.ts';
import type { FhirConnection } from '../connection/index.ts';
import type { Caller, Outbound, Transport } from '../connection/transport.ts';
import { pathSegment } from '../connection/url-guard.ts';
import { failedAs, FhirError } from '../errors.ts';
import { inflated } from './inflate.ts';
import { manifestFrom, type ExportFile, type Manifest } from './manifest.ts';

export type { ExportFile, Manifest } from './manifest.ts';

export interface ExportRequest {
  /** Everything on the server, every patient's data, or that of one Group's members. */
  readonly of: 'system' | 'patients' | { readonly groupId: string };
  readonly types?: readonly string[];
  /** An instant: the `transactionTime` of the last export. */
  readonly since?: string;
}

export interface ExportProgress {
  /** From the X-Progress header, where that holds a percentage. */
  readonly percent?: number;
  readonly nextPollMs: number;
}

interface Unfinished {
  readonly percent?: number;
  readonly retryAfterMs?: number;
  readonly failure?: FhirError;
}

const WAIT_MS = { least: 100, first: 1000, longest: 60_000, longestAsked: 3_600_000 };
const MAX_FAILED_POLLS = 10;
const TRANSIENT_TYPES = ['transient', 'throttled', 'timeout'];
const outcome = z.object({ issue: z.array(z.object({ code: z.string() })) });

/** Every method rejects with a `FhirError`. Closing the connection ends a wait or a download. */
export class BulkExport {
  readonly #transport: Transport;
  readonly #caller: Caller;

  constructor(fhir: FhirConnection) {
    const { transport, caller } = fhir.inBackground().channel;
    this.#transport = transport;
    this.#caller = caller;
  }

  /** Gives the status URL. Store it: it is all that `manifest` needs after a restart. */
  async start(request: ExportRequest): Promise<string> {
    const { guard } = this.#transport;
    const { url } = guard.admit(kickOffPath(request), 'api');
    const headers = { accept: 'application/fhir+json', prefer: 'respond-async' };
    // Servers ration exports, so a kick-off whose reply was lost is not sent again.
    const reply = await this.#send({ method: 'GET', url: url.href, headers, isWrite: true });
    const location = reply.headers.get('content-location');
    if (reply.status !== 202 || !location) {
      throw new FhirError('malformed', 'The server did not start an export.', reply.status);
    }
    return guard.admit(location, 'export', url).url.href;
  }

  /**
   * Waits for the export to end. After `unavailable` it may still be running, so call again.
   * After `rejected`, `not-found` or `gone` it has failed or expired, so start another.
   */
  async manifest(
    statusUrl: string,
    onProgress?: (progress: ExportProgress) => void,
  ): Promise<Manifest> {
    const { http } = this.#transport;
    let failedPolls = 0;
    for (let polls = 0; ; polls += 1) {
      const status = await this.#poll(statusUrl);
      if ('transactionTime' in status) return status;
      failedPolls = status.failure ? failedPolls + 1 : 0;
      if (status.failure && (failedPolls >= MAX_FAILED_POLLS || http.closed)) throw status.failure;
      const backoffMs = Math.min(WAIT_MS.first * 1.5 ** polls, WAIT_MS.longest);
      const askedMs = Math.min(status.retryAfterMs ?? backoffMs, WAIT_MS.longestAsked);
      const nextPollMs = Math.max(askedMs, WAIT_MS.least);
      onProgress?.({ percent: status.percent, nextPollMs });
      await http.pause(nextPollMs);
    }
  }

  /** The file's NDJSON, inflated, as it arrives. After `unavailable`, read it again from the top. */
  async *download({ url, requiresAccessToken }: ExportFile): AsyncGenerator<Uint8Array> {
    const headers = { accept: 'application/fhir+ndjson' };
    const reply = await this.#transport.stream(
      { interaction: 'export', reach: 'export', method: 'GET', url, headers },
      requiresAccessToken ? this.#caller : { ...this.#caller, tokens: undefined },
    );
    try {
      yield* inflated(reply.chunks);
    } finally {
      reply.discard();
    }
  }

  /** Stops a running export, or lets the server delete a finished one's files. */
  async cancel(statusUrl: string): Promise<void> {
    const expects = (status: number): boolean => status === 404 || status === 410;
    const headers = { accept: 'application/json' };
    await this.#send({ method: 'DELETE', url: statusUrl, headers, expects });
  }

  async #poll(url: string): Promise<Manifest | Unfinished> {
    const headers = { accept: 'application/json' };
    const expects = (status: number): boolean => status >= 400 && status !== 401;
    try {
      return statusFrom(await this.#send({ method: 'GET', url, headers, expects }));
    } catch (error) {
      if (failedAs(error, 'unavailable')) return { failure: error };
      throw error;
    }
  }

  #send(request: Omit<Outbound, 'interaction' | 'reach'>): Promise<Reply> {
    const outbound: Outbound = { ...request, interaction: 'export', reach: 'export' };
    return this.#transport.send(outbound, this.#caller);
  }
}

function kickOffPath({ of, types, since }: ExportRequest): string {
  const query = new URLSearchParams();
  if (types?.length) query.set('_type', types.join(','));
  if (since) query.set('_since', since);
  const operation = query.size > 0 ? `$export?${query.toString()}` : '$export';
  if (of === 'system') return operation;
  if (of === 'patients') return `Patient/${operation}`;
  return `Group/${pathSegment(of.groupId)}/${operation}`;
}

function statusFrom(reply: Reply): Manifest | Unfinished {
  const { status, headers } = reply;
  if (status === 200) return manifestFrom(jsonOf(reply));
  const asked = { retryAfterMs: retryAfterMs(headers) };
  if (status === 202 || status === 429) {
    const percent = /\b(\d{1,3})(?:\.\d+)? ?%/.exec(headers.get('x-progress') ?? '')?.[1];
    return { ...asked, percent: percent === undefined ? undefined : Number(percent) };
  }
  const failure = failureOfStatus(status, headers, false);
  const issues = outcome.safeParse(jsonOf(reply)).data?.issue;
  const saysTransient = issues?.some(({ code }) => TRANSIENT_TYPES.includes(code));
  if (saysTransient) {
    return { ...asked, failure: new FhirError('unavailable', failure.message, status) };
  }
  if (failure.failure !== 'unavailable') throw failure;
  // A 500 with an OperationOutcome is the server's verdict; other 5xx replies are a gateway's.
  if (issues && status === 500) throw new FhirError('rejected', 'The export failed.', status);
  return { ...asked, failure };
}
