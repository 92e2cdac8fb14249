import { once } from 'node:events';
import { createServer } from 'node:net';
import { fillRegistry } from '../../demo/registry.ts';
import { startDemo } from '../../demo/start.ts';
import { showTour } from '../../demo/tour.ts';
import { UsageError } from '../errors.ts';
import { untilInterrupted } from '../shutdown.ts';
import type { DemoOptions } from './command.ts';

export async function runDemo(options: DemoOptions): Promise<void> {
  const demo = await startDemo({
    port: await choosePort(options.port, 3000),
    hospitalPort: await choosePort(options.hospitalPort, 3001),
  });
  const interrupted = untilInterrupted();
  try {
    await showTour(demo, console.log);
    demo.server.gleaner.tasks.run('fill the registry', fillRegistry(demo.hospital, demo.server));
    await interrupted;
  } finally {
    await demo.close();
  }
}

async function choosePort(asked: number | undefined, usual: number): Promise<number> {
  const port = asked ?? usual;
  const probe = createServer().listen(port, '127.0.0.1');
  try {
    await once(probe, 'listening');
    await once(probe.close(), 'close');
    return port;
  } catch {
    if (asked === undefined) return 0;
    throw new UsageError(`Port ${asked} is not free.`);
  }
}
