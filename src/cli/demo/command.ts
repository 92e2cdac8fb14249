import type { Command } from 'commander';
import { parsePort } from '../port.ts';

export interface DemoOptions {
  readonly port?: number;
  readonly hospitalPort?: number;
}

export function defineDemo(command: Command): void {
  command
    .description('run Gleaner beside an invented hospital; needs no network and no settings')
    .option('--port <number>', "Gleaner's port (default: 3000, or a free one)", parsePort)
    .option('--hospital-port <number>', "the hospital's (default: 3001, or a free one)", parsePort)
    .action(async (options: DemoOptions) => {
      const { runDemo } = await import('./run.ts');
      await runDemo(options);
    });
}
