import { Argument, type Command } from 'commander';

export const LISTS = [
  'worklist',
  'reviews',
  'cases',
  'margins',
  'deaths',
  'runs',
  'cards',
  'labels',
] as const;

export interface ExportOptions {
  readonly out?: string;
  readonly force?: boolean;
  readonly [filter: string]: unknown;
}

export function defineExport(command: Command): void {
  command
    .description('write a list of the registry as CSV, or reviewed documents as a labelled file')
    .addArgument(new Argument('<list>', 'what to export').choices(LISTS))
    .option('--out <file>', 'where to write it (default: standard output)')
    .option('--force', 'replace the file if it exists')
    .option(
      '--view <name>',
      'worklist: due, history-needed, unchecked, screened, cessation, ever-smoked or all (the default); deaths: cancer (the default), mentioned, other or all',
    )
    .option('--search <words>', 'worklist: words of a name, a record number or an id')
    .option('--order <name>', 'worklist: name (the default), pack-years, next-due or appointment')
    .option('--topic <name>', 'reviews: tobacco, prostate, death or unreadable')
    .option('--from-year <year>', 'cases, margins: the first year')
    .option('--to-year <year>', 'cases, margins: the last year')
    .option('--surgeon <reference>', 'cases, margins: such as Practitioner/7')
    .option('--batch <id>', "deaths: an upload's id, uploads or charts")
    .option('--days <number>', 'cards: how far back to count (default: 30)')
    .addHelpText(
      'after',
      `
Run it with the service's settings. It reads GLEANER_DATABASE_URL, and decides by
GLEANER_GUIDELINE. "labels" also fetches each document from GLEANER_FHIR_URL.

Examples:
  gleaner export worklist --view due --out due.csv
  gleaner export labels --out reviewed.jsonl && gleaner evaluate reviewed.jsonl`,
    )
    .action(async (list: (typeof LISTS)[number], options: ExportOptions) => {
      const { runExport } = await import('./run.ts');
      await runExport(list, options);
    });
}
