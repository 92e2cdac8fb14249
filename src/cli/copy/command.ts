import type { Command } from 'commander';

export function defineCopy(command: Command): void {
  command
    .description('copy a SQLite store into the empty PostgreSQL database in GLEANER_DATABASE_URL')
    .argument('<file>', 'the SQLite file, which no other process may have open')
    .addHelpText(
      'after',
      `
Example:
  GLEANER_DATABASE_URL=postgres://gleaner@db.example.org/gleaner gleaner copy gleaner.db`,
    )
    .action(async (file: string) => {
      const { runCopy } = await import('./run.ts');
      await runCopy(file);
    });
}
