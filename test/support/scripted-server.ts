import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';
import { connectFhir, type RequestEvent } from '../../src/fhir/connection/index.ts';
import { createLogger } from '../../src/runtime/log.ts';
import { loadSettings } from '../../src/runtime/settings.ts';

export interface Seen {
  readonly method: string;
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

export type Script = (response: ServerResponse, request: Seen) => unknown;

const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
});

export function afterThisTest(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

/** A loopback server that gives each request the next script, and repeats the last. */
export async function scriptedServer(...scripts: Script[]) {
  const seen: Seen[] = [];
  const server = createServer((incoming, response) => {
    void text(incoming).then((body) => {
      const { method = '', url = '', headers } = incoming;
      const script = scripts[Math.min(seen.length, scripts.length - 1)]!;
      seen.push({ method, url, headers, body });
      return script(response, seen.at(-1)!);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  afterThisTest(close);
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, base: `${origin}/fhir`, seen, close };
}

export function json(body: unknown, status = 200, headers: object = {}): Script {
  return raw(JSON.stringify(body), 'application/fhir+json', status, headers);
}

export function raw(body: string | Uint8Array, type: string, status = 200, headers = {}): Script {
  return (response) => response.writeHead(status, { 'content-type': type, ...headers }).end(body);
}

export function bare(status: number, headers: Record<string, string> = {}): Script {
  return (response) => response.writeHead(status, headers).end();
}

export const drop: Script = (response) => response.destroy();
export const stall: Script = () => undefined;

export function recordingLogger() {
  const lines: string[] = [];
  return { lines, log: createLogger('trace', { write: (line) => void lines.push(line) }) };
}

export function connect(base: string, env: Record<string, string> = {}) {
  const { log, lines } = recordingLogger();
  const events: RequestEvent[] = [];
  const settings = loadSettings({ GLEANER_FHIR_URL: base, ...env });
  const fhir = connectFhir(settings, { log, onRequest: (event) => events.push(event) });
  afterThisTest(() => fhir.close());
  return { fhir, lines, events };
}

export async function until(condition: () => boolean) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
}
