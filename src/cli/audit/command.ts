import { Option, type Command } from 'commander';
import { parsePatientId } from '../patient-id.ts';

export interface AuditOptions {
  readonly patient?: string;
  readonly since?: string;
  readonly format: 'csv' | 'jsonl';
}

export function defineAudit(command: Command): void {
  command
    .description('print who saw or changed which patient, oldest first')
    .option('--patient <id>', 'only this patient', parsePatientId)
    .option('--since <date>', 'only from this day on, in UTC')
    .addOption(
      new Option('--format <format>', 'the output').choices(['csv', 'jsonl']).default('csv'),
    )
    .action(async (options: AuditOptions) => {
      const { runAudit } = await import('./run.ts');
      await runAudit(options);
    });
}
