import type { Command } from 'commander';
import { parsePatientId } from '../patient-id.ts';

export interface CheckOptions {
  readonly patient?: string;
}

export function defineCheck(command: Command): void {
  command
    .description('test the settings against the FHIR server and say what to fix; writes nothing')
    .option(
      '--patient <id>',
      'the FHIR id of a patient with notes, for servers that need one',
      parsePatientId,
    )
    .action(async (options: CheckOptions) => {
      const { runCheck } = await import('./run.ts');
      await runCheck(options);
    });
}
