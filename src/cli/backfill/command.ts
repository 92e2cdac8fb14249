import { Option, type Command } from 'commander';

export interface BackfillOptions {
  readonly ndjson?: string;
  readonly roster?: string;
  readonly group?: string;
  readonly export?: boolean;
  readonly full?: boolean;
  readonly restart?: boolean;
  readonly dryRun?: boolean;
  readonly queue?: boolean;
  readonly json?: boolean;
}

export function defineBackfill(command: Command): void {
  const option = (flags: string, description: string, conflicts: string[]): Option =>
    new Option(flags, description).conflicts(conflicts);
  command
    .description("read a server's documents or an export, store the findings and write them back")
    .addOption(
      option('--ndjson <dir>', 'an export on disk; needs no server', ['roster', 'group', 'export']),
    )
    .addOption(
      option('--roster <file>', 'the patients in a text or CSV file of FHIR ids', [
        'group',
        'export',
      ]),
    )
    .option('--group <id>', "a Group's members")
    .option('--export', 'a Bulk Data export of all patients, or of --group')
    .option('--full', 'list everything, download attachments again and look for deletions')
    .option('--restart', 'do not resume an unfinished run')
    .option('--dry-run', 'show what would be written; change neither the chart nor the store')
    .addOption(
      option('--queue', 'leave a roster or a Group to the workers, and exit', [
        'ndjson',
        'export',
        'full',
        'dryRun',
        'json',
      ]),
    )
    .option('--json', 'print JSON lines')
    .addHelpText(
      'after',
      `
With no source, it takes the one in the settings, or else searches the whole server.
Run the same command again to resume after a stop, or to read what has changed.
See docs/backfill.md.

Examples:
  gleaner backfill --dry-run
  gleaner backfill --ndjson ./export
  gleaner backfill --export --group screening-cohort`,
    )
    .action(async (options: BackfillOptions) => {
      const { runBackfillCommand } = await import('./run.ts');
      await runBackfillCommand(options);
    });
}
