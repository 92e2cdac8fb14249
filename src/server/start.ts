import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { startBackgroundWork } from '../pipeline/background.ts';
import { openGleaner, type Gleaner } from '../pipeline/gleaner.ts';
import { startSchedule } from '../pipeline/schedule/index.ts';
import type { Logger } from '../runtime/log.ts';
import { isLoopback, requireFhirUrl, SettingsError, type Settings } from '../runtime/settings.ts';
import { endsWithin } from '../runtime/tasks.ts';
import { createApp } from './app.ts';
import { requireIssuers } from './auth/hook-jwt.ts';
import { createMessageClasses } from './messages.ts';

export interface ServerOptions {
  readonly requiresAuth: boolean;
  readonly log?: Logger;
}

export interface RunningServer {
  /** The listening address. */
  readonly url: string;
  /** Where browsers and the EHR reach it. */
  readonly publicUrl: string;
  readonly gleaner: Gleaner;
  /** Answers the requests in hand, then ends the background work. */
  close(): Promise<void>;
}

/** Longer than a load balancer's usual minute, so that it never reuses a closed connection. */
const KEEP_ALIVE_MS = 75_000;
const DRAIN_MS = 5000;

export async function startServer(
  settings: Settings,
  { requiresAuth, log }: ServerOptions,
): Promise<RunningServer> {
  checkAccess(settings, requiresAuth);
  const gleaner = await openGleaner(settings, log);
  const messages = createMessageClasses();
  const server = createServer({ ...messages, keepAliveTimeout: KEEP_ALIVE_MS });
  async function close(): Promise<void> {
    await drain(server);
    await gleaner.close();
  }
  try {
    const url = await listen(server, settings);
    const publicUrl = settings.publicUrl ?? url;
    const app = createApp({ gleaner, requiresAuth, publicUrl }, messages);
    // The app needs the port, so a request can arrive before it is built.
    server.on('request', (request, response) => {
      app.then((handle) => handle(request, response)).catch(() => response.destroy());
    });
    await app;
    await startBackgroundWork(gleaner);
    await startSchedule(gleaner);
    return { url, publicUrl, gleaner, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function checkAccess(settings: Settings, requiresAuth: boolean): void {
  requireFhirUrl(settings);
  if (requiresAuth) requireIssuers(settings);
  else if (!isLoopback(settings.host)) {
    throw new SettingsError(`--no-auth is allowed only on loopback, and ${settings.host} is not.`);
  }
}

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'it is in use' : code;
    throw new SettingsError(`Cannot listen on port ${port} of ${host}: ${cause}.`);
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection that was busy at first stays open after its reply.
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  if (!(await endsWithin(DRAIN_MS, closed))) server.closeAllConnections();
  clearInterval(sweep);
}
