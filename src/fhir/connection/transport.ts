import pLimit, { type LimitFunction } from 'p-limit';
import { failedAs, FhirError, type FhirFailure } from '../errors.ts';
import type { TokenSource } from './credentials/tokens.ts';
import { failureOfStatus } from './failures.ts';
import type { Http, HttpRequest, OpenReply, Reply } from './http.ts';
import type { Reach, UrlGuard } from './url-guard.ts';

export type Interaction =
  'capabilities' | 'read' | 'search' | 'download' | 'create' | 'update' | 'transaction' | 'export';

/** One try of a request. Every field but the duration is fit to be a metric's label. */
export interface RequestEvent {
  readonly interaction: Interaction;
  readonly outcome: 'ok' | FhirFailure;
  readonly status: number | undefined;
  readonly durationMs: number;
}

/** On whose behalf a request is made. */
export interface Caller {
  readonly tokens: TokenSource | undefined;
  readonly background: boolean;
}

export interface Outbound extends HttpRequest {
  readonly interaction: Interaction;
  readonly url: string;
  readonly reach: Reach;
  /** Error statuses that the caller wants as replies. */
  readonly expects?: (status: number) => boolean;
}

export interface TransportOptions {
  readonly http: Http;
  readonly guard: UrlGuard;
  readonly concurrency: number;
  readonly timeoutMs: number;
  readonly onRequest: (event: RequestEvent) => void;
}

interface Try {
  token?: string;
  status?: number;
}

/** Someone is waiting for a hook, so it gives up early and leaves the rest to the queue. */
const FOREGROUND = { tries: 4, firstWaitMs: 25, longestWaitMs: 2000 };
const BACKGROUND = { tries: 6, firstWaitMs: 100, longestWaitMs: 120_000 };
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Every request to the FHIR server: guarded, authorised, queued and retried. */
export class Transport {
  readonly http: Http;
  readonly guard: UrlGuard;
  readonly #options: TransportOptions;
  readonly #slots: LimitFunction;
  readonly #backgroundSlots: LimitFunction;

  constructor(options: TransportOptions) {
    this.http = options.http;
    this.guard = options.guard;
    this.#options = options;
    this.#slots = pLimit(options.concurrency);
    this.#backgroundSlots = pLimit(Math.max(1, Math.floor(options.concurrency / 2)));
  }

  send(request: Outbound, caller: Caller): Promise<Reply> {
    return this.#schedule(request, caller, async (current) =>
      this.http.readWhole(await this.#open(request, caller, current, false), request.isWrite),
    );
  }

  /** For bodies of any size. Only the opening is retried, and only it takes a slot. */
  stream(request: Outbound, caller: Caller): Promise<OpenReply> {
    return this.#schedule(request, caller, (current) => this.#open(request, caller, current, true));
  }

  /**
   * Background work may hold half of the slots, so a hook never waits for it. It keeps its share
   * while it backs off, so a server that throttles gets fewer requests.
   */
  #schedule<Result>(
    request: Outbound,
    caller: Caller,
    run: (current: Try) => Promise<Result>,
  ): Promise<Result> {
    const retrying = (): Promise<Result> => this.#retry(request, caller, run);
    return caller.background ? this.#backgroundSlots(retrying) : retrying();
  }

  async #retry<Result>(
    request: Outbound,
    caller: Caller,
    run: (current: Try) => Promise<Result>,
  ): Promise<Result> {
    const patience = caller.background ? BACKGROUND : FOREGROUND;
    let renewed = false;
    for (let tries = 1; ; tries += 1) {
      const current: Try = {};
      try {
        return await this.#inSlot(request.interaction, current, run);
      } catch (error) {
        if (current.status === 401 && current.token && !renewed && caller.tokens?.forget) {
          caller.tokens.forget(current.token);
          renewed = true;
          continue;
        }
        if (this.http.closed || !failedAs(error, 'unavailable')) throw error;
        const backoffMs = patience.firstWaitMs * 2 ** (tries - 1) * (0.5 + Math.random());
        const waitMs = Math.max(backoffMs, error.retryAfterMs ?? 0);
        if (tries >= patience.tries || waitMs > patience.longestWaitMs) throw error;
        await this.http.pause(waitMs);
      }
    }
  }

  #inSlot<Result>(
    interaction: Interaction,
    current: Try,
    run: (current: Try) => Promise<Result>,
  ): Promise<Result> {
    const queuedAt = performance.now();
    return this.#slots(async () => {
      const startedAt = performance.now();
      let outcome: RequestEvent['outcome'] = 'ok';
      try {
        // Without this, a stalled server would make the queue grow for as long as hooks arrive.
        if (startedAt - queuedAt > this.#options.timeoutMs) {
          throw new FhirError('unavailable', 'Too many requests are waiting for the server.');
        }
        return await run(current);
      } catch (error) {
        outcome = error instanceof FhirError ? error.failure : 'unavailable';
        throw error;
      } finally {
        const durationMs = performance.now() - startedAt;
        this.#options.onRequest({ interaction, outcome, status: current.status, durationMs });
      }
    });
  }

  async #open(
    request: Outbound,
    caller: Caller,
    current: Try,
    streaming: boolean,
  ): Promise<OpenReply> {
    const isWrite = request.isWrite ?? false;
    let { url, takesToken } = this.guard.admit(request.url, request.reach);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      current.token = takesToken ? await caller.tokens?.token() : undefined;
      const headers = { ...request.headers, ...authorization(current.token) };
      const reply = await this.http.open(url, { ...request, headers }, streaming);
      const { status } = reply;
      current.status = status;
      if (status < 300 || request.expects?.(status)) return reply;

      // Reading the body to its end keeps the connection for the next request.
      await this.http.readWhole(reply).catch(() => undefined);
      const location = reply.headers.get('location');
      if (!REDIRECTS.includes(status) || location === null) {
        throw failureOfStatus(status, reply.headers, isWrite);
      }
      if (isWrite && (status === 302 || status === 303)) {
        throw new FhirError('uncertain', `The server answered a write with ${status}.`, status);
      }
      const next = this.guard.admit(location, request.reach, url);
      url = next.url;
      // Once dropped the token stays dropped, or a listed host could steer it to any resource.
      takesToken &&= next.takesToken;
    }
    throw new FhirError('malformed', `The server redirected more than ${MAX_REDIRECTS} times.`);
  }
}

function authorization(token: string | undefined): Record<string, string> {
  if (token === undefined) return {};
  if (/^[!-~]+$/.test(token)) return { authorization: `Bearer ${token}` };
  throw new FhirError('unauthorized', 'The access token cannot be sent in a header.');
}
