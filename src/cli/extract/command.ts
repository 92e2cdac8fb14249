import { enableCompileCache } from 'node:module';
import { Option, type Command } from 'commander';
import { DOCUMENT_KINDS, type DocumentKind } from '../../extract/findings.ts';
import type { CertificateOptions } from '../../pipeline/certificate-rows.ts';
import { packageFile } from '../../package/files.ts';
import { tuneEngine } from '../tune-engine.ts';

const OUTPUT_FORMATS = ['jsonl', 'csv', 'table', 'fhir'] as const;
const INPUT_FORMATS = ['document', 'csv', 'jsonl', 'json'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface ExtractOptions extends CertificateOptions {
  readonly format?: OutputFormat;
  readonly input?: InputFormat;
  readonly date?: string;
  readonly kind?: DocumentKind;
  readonly textColumn?: string;
  readonly kindColumn?: string;
  readonly quotes?: boolean;
  readonly patient?: string;
  readonly ocr: boolean;
}

const MORE_HELP = `
Reads text, HTML, RTF, PDF, C-CDA, DOCX, scans and images; rows of CSV or JSONL;
and FHIR DocumentReferences, DiagnosticReports and Bundles as JSON or NDJSON.

Examples:
  gleaner extract report.pdf notes/
  echo "Quit ten years ago, 30 pack-years." | gleaner extract --date 2026-03-17
  gleaner extract notes.jsonl --format jsonl
  gleaner extract notes.csv --text-column body --date-column seen > findings.csv
  gleaner extract deaths.csv --part1 COD_A,COD_B,COD_C --part2 OTHER > coded.csv

Exit codes: 0 done, 1 some input failed (the rest was read), 2 wrong call.`;

export function defineExtract(command: Command): void {
  const formatHelp = 'default: table on a terminal, else csv for CSV files, else jsonl';
  command
    .description('print the findings in files; needs no server or database')
    .argument('[files...]', 'files or folders; none, or -, for standard input')
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', formatHelp).choices(OUTPUT_FORMATS))
    .option('--quotes', "in JSONL, add each evidence's words for rows too")
    .option('--patient <id>', 'in FHIR, the subject of documents that name none')
    .optionsGroup('Documents:')
    .option('--date <date>', 'the clinical date of documents that have none, as YYYY-MM-DD')
    .addOption(
      new Option('--kind <kind>', 'the kind of documents that have none').choices(DOCUMENT_KINDS),
    )
    .addOption(
      new Option('--input <format>', 'how to read files, whatever their names').choices(
        INPUT_FORMATS,
      ),
    )
    .option('--encoding <name>', 'of text that is not UTF-8, such as windows-1252 or utf-16le')
    .option('--no-ocr', 'report scans as unreadable, without spending seconds a page on them')
    .optionsGroup('Columns of CSV and keys of JSONL, where they have unusual names:')
    .option('--text-column <name>', "the document's text")
    .option('--id-column <name>', 'its id')
    .option('--date-column <name>', 'its clinical date')
    .option('--kind-column <name>', 'its kind')
    .option('--part1 <names>', "a death certificate's Part I lines, from (a) down", addNames)
    .option('--part2 <names>', 'its Part II', addNames)
    .addOption(new Option('--date-order <order>', 'how to read 3/4/2026').choices(['mdy', 'dmy']))
    .addHelpText('after', MORE_HELP)
    .action(async (files: string[], options: ExtractOptions) => {
      // Before the rules load, since it holds for the patterns that are made afterwards.
      tuneEngine();
      // Beside the code, since whoever can write the cache can run code. Read-only, there is none.
      enableCompileCache(packageFile('dist/cache'));
      const { runExtract } = await import('./run.ts');
      await runExtract(files, options);
    });
}

function addNames(list: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...list.split(',').map((name) => name.trim())];
}
