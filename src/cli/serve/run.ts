import { collectDefaultMetrics } from 'prom-client';
import { loadSettings } from '../../runtime/settings.ts';
import { startServer } from '../../server/start.ts';
import { untilInterrupted } from '../shutdown.ts';
import type { ServeOptions } from './command.ts';

export async function runServe({ port, host, auth }: ServeOptions): Promise<void> {
  const given = loadSettings(process.env);
  const settings = { ...given, port: port ?? given.port, host: host ?? given.host };
  const server = await startServer(settings, { requiresAuth: auth });
  const interrupted = untilInterrupted();
  const { log, metrics, reader, tasks } = server.gleaner;
  tasks.run('start a parser', reader.read(Buffer.from('<p>Ready</p>'), 'text/html'));
  collectDefaultMetrics({ register: metrics.registry });
  log.info({ url: server.url, auth, writeBack: settings.writeBack }, 'Listening');
  await interrupted;
  log.info('Stopping');
  await server.close();
}
