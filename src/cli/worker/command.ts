import type { Command } from 'commander';

export function defineWorker(command: Command): void {
  command
    .description('take queued reading and write-back, beside any number of servers and workers')
    .addHelpText(
      'after',
      `
Needs GLEANER_FHIR_URL, and the GLEANER_DATABASE_URL and credentials that the servers use.
GLEANER_FHIR_CONCURRENCY sets how much it does at once. See docs/scaling.md.`,
    )
    .action(async () => {
      const { runWorker } = await import('./run.ts');
      await runWorker();
    });
}
