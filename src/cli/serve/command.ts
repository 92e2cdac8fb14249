import type { Command } from 'commander';
import { parsePort } from '../port.ts';

export interface ServeOptions {
  readonly port?: number;
  readonly host?: string;
  readonly auth: boolean;
}

export function defineServe(command: Command): void {
  command
    .description('answer CDS Hooks calls, and serve the SMART app and the registry')
    .option('--port <number>', 'the port to listen on (default: GLEANER_PORT, or 3000)', parsePort)
    .option('--host <address>', 'the address to listen on (default: GLEANER_HOST, or 127.0.0.1)')
    .option('--no-auth', 'accept unsigned calls; allowed on loopback only')
    .addHelpText(
      'after',
      `
Needs GLEANER_FHIR_URL, and GLEANER_TRUSTED_ISSUERS unless --no-auth is given.
docs/settings.md lists every setting.

Example:
  GLEANER_FHIR_URL=http://127.0.0.1:8080/fhir gleaner serve --no-auth`,
    )
    .action(async (options: ServeOptions) => {
      const { runServe } = await import('./run.ts');
      await runServe(options);
    });
}
