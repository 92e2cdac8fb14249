import type { Command } from 'commander';
import { parsePatientId } from '../patient-id.ts';

export function defineErase(command: Command): void {
  command
    .description("erase all that Gleaner's store holds on one patient, except the audit trail")
    .argument('<patient>', "the patient's FHIR id", parsePatientId)
    .addHelpText(
      'after',
      `
Corrections and card feedback are erased too, and cannot be brought back. Observations already
in the chart stay there. A later hook or backfill reads the patient again.`,
    )
    .action(async (patient: string) => {
      const { runErase } = await import('./run.ts');
      await runErase(patient);
    });
}
