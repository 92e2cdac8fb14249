import { setTimeout as sleep } from 'node:timers/promises';
import { FhirError } from '../errors.ts';
import { failureOfNetwork, interrupted } from './failures.ts';

export interface HttpRequest {
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /** Whether the request may change the chart, so that a lost reply leaves doubt. */
  readonly isWrite?: boolean;
}

/** A reply whose body is yet to come. Read `chunks` or call `discard`. */
export interface OpenReply {
  readonly status: number;
  readonly headers: Headers;
  readonly chunks: AsyncIterable<Uint8Array>;
  discard(): void;
}

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly bytes: Buffer;
}

export interface HttpLimits {
  readonly timeoutMs: number;
  readonly maxReplyMb: number;
}

/** Single requests under a time limit. Follows no redirect, and throws only `FhirError`. */
export class Http {
  readonly #limits: HttpLimits;
  readonly #inFlight = new Set<AbortController>();
  #closed = false;

  constructor(limits: HttpLimits) {
    this.#limits = limits;
  }

  get closed(): boolean {
    return this.#closed;
  }

  close(): void {
    this.#closed = true;
    for (const controller of this.#inFlight) controller.abort();
  }

  /** The limit covers the whole reply or, when `streaming`, each wait for more of it. */
  async open(url: URL, request: HttpRequest, streaming = false): Promise<OpenReply> {
    if (this.#closed) throw new FhirError('unavailable', 'Gleaner is shutting down.');
    const { method, headers, body, isWrite = false } = request;
    const { timeoutMs } = this.#limits;
    const controller = new AbortController();
    const startTimer = (): NodeJS.Timeout => setTimeout(() => controller.abort(), timeoutMs);
    let timer = startTimer();
    let bodyEnded = false;
    this.#inFlight.add(controller);

    const finish = (): void => {
      clearTimeout(timer);
      this.#inFlight.delete(controller);
      if (!bodyEnded) controller.abort();
    };
    const explain = (error: unknown): FhirError => {
      if (this.#closed) return interrupted('Gleaner is shutting down.', isWrite);
      if (!controller.signal.aborted) return failureOfNetwork(error, isWrite);
      return interrupted(`The server did not answer within ${timeoutMs} ms.`, isWrite);
    };
    async function* chunksOf(response: Response): AsyncGenerator<Uint8Array> {
      try {
        for await (const chunk of response.body ?? []) {
          if (streaming) clearTimeout(timer);
          yield chunk;
          if (streaming) timer = startTimer();
        }
        bodyEnded = true;
      } catch (error) {
        throw explain(error);
      } finally {
        finish();
      }
    }

    try {
      const { signal } = controller;
      const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
      const chunks = chunksOf(response);
      return { status: response.status, headers: response.headers, chunks, discard: finish };
    } catch (error) {
      const failure = explain(error);
      finish();
      throw failure;
    }
  }

  /** Bytes are counted as they are inflated, so a small compressed reply cannot pass the cap. */
  async readWhole(reply: OpenReply, isWrite = false): Promise<Reply> {
    const { maxReplyMb } = this.#limits;
    const parts: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of reply.chunks) {
      size += chunk.length;
      if (size > maxReplyMb * 2 ** 20) {
        const message = `The reply is larger than ${maxReplyMb} MB (GLEANER_FHIR_MAX_REPLY_MB).`;
        throw new FhirError(isWrite ? 'uncertain' : 'too-large', message);
      }
      parts.push(chunk);
    }
    return { status: reply.status, headers: reply.headers, bytes: Buffer.concat(parts, size) };
  }

  /** A wait that `close` cuts short. */
  async pause(milliseconds: number): Promise<void> {
    if (this.#closed) return;
    const controller = new AbortController();
    this.#inFlight.add(controller);
    await sleep(milliseconds, undefined, { signal: controller.signal }).catch(() => undefined);
    this.#inFlight.delete(controller);
  }
}

const utf8 = new TextDecoder();

/** Undefined when the body is not JSON. */
export function jsonOf(reply: Pick<Reply, 'bytes'>): unknown {
  try {
    return JSON.parse(utf8.decode(reply.bytes));
  } catch {
    return undefined;
  }
}
