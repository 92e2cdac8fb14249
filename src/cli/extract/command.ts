import type { Command } from 'commander';

export function defineExtract(command: Command): void {
  command
    .description('print the findings in files; needs no server or database')
    .argument('<files...>', 'JSONL files')
    .option('--format <format>', 'jsonl')
    .action(async (files: string[]) => {
      const { runExtract } = await import('./run.ts');
      await runExtract(files);
    });
}
