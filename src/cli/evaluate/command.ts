import { Option, type Command } from 'commander';

export const READER_NAMES = ['combined', 'rules', 'classifier'] as const;
export type ReaderName = (typeof READER_NAMES)[number];

export interface EvaluateOptions {
  readonly reader: ReaderName | 'all';
  readonly format: 'table' | 'json';
  readonly errors?: boolean;
  readonly exactCodes?: boolean;
}

export function defineEvaluate(command: Command): void {
  const reader = new Option('--reader <reader>', 'what to score').choices([...READER_NAMES, 'all']);
  command
    .description("score the extractors on a site's labelled documents")
    .argument('<files...>', 'labelled JSONL or CSV files')
    .addOption(reader.default('combined'))
    .addOption(reportFormat())
    .option('--errors', 'list each error with the words that it came from')
    .option('--exact-codes', 'compare whole ICD-10 codes, not their first three characters')
    .action(async (files: string[], options: EvaluateOptions) => {
      const { runEvaluate } = await import('./run.ts');
      await runEvaluate(files, options);
    });
}

export function reportFormat(): Option {
  return new Option('--format <format>', 'how to print')
    .choices(['table', 'json'])
    .default('table');
}
