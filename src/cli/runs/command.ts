import type { Command } from 'commander';

export interface RunsOptions {
  readonly json?: boolean;
}

export function defineRuns(command: Command): void {
  command.description('list backfill runs and failed jobs, and retry them');
  command
    .command('list', { isDefault: true })
    .description('the latest runs, the queue and the charts that wait for write-back')
    .option('--json', 'print JSON')
    .action(async (options: RunsOptions) => (await import('./run.ts')).listWork(options));
  command
    .command('show <id>')
    .description("one run's counts and problems")
    .action(async (id: string) => (await import('./run.ts')).showRun(id));
  command
    .command('retry [id]')
    .description("run that run's source again; with no id, retry failed jobs and refused writes")
    .action(async (id?: string) => {
      const { retryJobs, retryRun } = await import('./run.ts');
      await (id === undefined ? retryJobs() : retryRun(id));
    });
}
