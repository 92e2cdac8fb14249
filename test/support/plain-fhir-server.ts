// A light FHIR server that offers only what the big EHRs do, with faults that a test can switch on.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FhirResource } from 'fhir/r4.js';
import { seededRandom } from '../../src/demo/patients/chance.ts';
import { PlainRecords, refusal } from './plain-fhir-records.ts';
import type { RecordFaults, Reply } from './plain-fhir-records.ts';

/** Shares are between 0 and 1. */
export interface Faults extends RecordFaults {
  latencyMs?: number;
  /** The connection is cut with no reply; in half of these the request was carried out first. */
  dropShare?: number;
  /** 429, having done nothing. */
  throttleShare?: number;
  retryAfter?: string;
  /** No reply, for as long as the client waits. */
  stallShare?: number;
  /** A search that was made before gives the same answer again for this long. */
  staleSearchMs?: number;
  /** The status that every write gets, such as 403. */
  refuseWrites?: number;
  /** The bearer token that everything but `metadata` needs. */
  token?: string;
  /** Confines drops, throttling and stalls to some requests. */
  only?: (request: LoggedRequest) => boolean;
  /** Decides one request's fate: a status to refuse it with, or a drop. */
  intercept?: (request: LoggedRequest) => number | 'dropped' | 'dropped-after-saving' | undefined;
}

export interface LoggedRequest {
  method: string;
  /** Relative to the base, with its query: "Observation?patient=1". */
  url: string;
  headers: IncomingMessage['headers'];
  /** Absent while the request is in progress. */
  outcome?: number | 'dropped' | 'dropped-after-saving' | 'stalled';
}

export type PlainFhirServer = Awaited<ReturnType<typeof startPlainFhirServer>>;

export async function startPlainFhirServer({
  pageSize = 10,
  seed = 1,
  faults = {} as Faults,
} = {}) {
  const server = createServer((request, response) => {
    serve(request, response).catch(() => response.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const fhirUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/fhir`;
  const records = new PlainRecords(fhirUrl, pageSize, faults);
  const requests: LoggedRequest[] = [];
  const cache = new Map<string, { reply: Reply; time: number }>();
  const random = seededRandom(seed);

  function searchThroughCache(url: string) {
    if (!faults.staleSearchMs) return records.searchPage(url);
    const cached = cache.get(url);
    if (cached && Date.now() - cached.time < faults.staleSearchMs) return cached.reply;
    const reply = records.searchPage(url);
    cache.set(url, { reply, time: Date.now() });
    return reply;
  }

  function answer({ method, url, headers }: LoggedRequest, body: string): Reply {
    const [type, id] = url.split('?')[0].split('/');
    if (type === 'metadata') return records.capabilities();
    if (faults.token && headers.authorization !== `Bearer ${faults.token}`) {
      return refusal(401, 'login');
    }
    if (method === 'GET') {
      return id ? records.read(type, id, headers.accept) : searchThroughCache(url);
    }
    if (faults.refuseWrites) return refusal(faults.refuseWrites, 'forbidden');
    if (method === 'POST' && type && !id) return records.write(type, undefined, body);
    if (method === 'PUT' && id) return records.write(type, id, body);
    return refusal(405, 'not-supported');
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const url = request.url!.replace(/^\/fhir\/?/, '');
    const logged: LoggedRequest = { method: request.method!, url, headers: request.headers };
    requests.push(logged);
    const body = await text(request);
    if (faults.latencyMs) await sleep(faults.latencyMs);
    const strikes = (share = 0) => share > 0 && (faults.only?.(logged) ?? true) && random() < share;

    const fate = faults.intercept?.(logged);
    if (fate) {
      logged.outcome = fate;
      if (fate === 'dropped-after-saving') answer(logged, body);
      if (typeof fate === 'number') response.writeHead(fate).end(refusal(fate, 'processing').body);
      else response.destroy();
    } else if (strikes(faults.stallShare)) {
      logged.outcome = 'stalled';
    } else if (strikes(faults.dropShare)) {
      const saved = random() < 0.5 && answer(logged, body).status < 300 && logged.method !== 'GET';
      logged.outcome = saved ? 'dropped-after-saving' : 'dropped';
      response.destroy();
    } else {
      const reply = strikes(faults.throttleShare)
        ? { ...refusal(429, 'throttled'), headers: { 'retry-after': faults.retryAfter ?? '1' } }
        : answer(logged, body);
      logged.outcome = reply.status;
      response.writeHead(reply.status, {
        'content-type': 'application/fhir+json',
        ...reply.headers,
      });
      response.end(reply.body);
    }
  }

  return {
    fhirUrl,
    /** Change these at any time: `server.faults.dropShare = 0.2`. */
    faults,
    requests,
    /** Keeps the resource's id. */
    save: <T extends FhirResource>(resource: T) => records.save(resource),
    /** Later reads answer 410. */
    remove: (type: string, id: string) => records.remove(type, id),
    /** Every match, with no paging and no faults. */
    search: <T extends FhirResource = FhirResource>(query: string) => records.search(query) as T[],
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
