// Whether a Bulk Data export held all that could exclude its patients.
import { FhirError } from '../../../fhir/errors.ts';
import { lackingFrom, settleExclusions } from '../exclusions.ts';
import { EXCLUDING_TYPES } from '../lists.ts';
import type { Run } from '../run.ts';

/** An export of recent changes is as whole as the one that it goes on from. */
export async function settleExport(
  run: Run,
  groupId: string | undefined,
  since: string | undefined,
): Promise<void> {
  const { record } = run;
  if (!since) {
    for (const type of EXCLUDING_TYPES.filter((each) => !record.types.includes(each))) {
      if (await hasNoneToGive(run, type, groupId)) run.noteType(type);
    }
    record.cursors.types = record.types.join();
  } else if (groupId) {
    // A new member's past is in no such export.
    return;
  }
  const lacking = lackingFrom(record, record.cursors.types?.split(',') ?? []);
  await settleExclusions(run, lacking, since ? 'recent' : 'all');
}

/** Servers leave out, without a word, a type that Gleaner may not read or that they do not export. */
async function hasNoneToGive(
  run: Run,
  type: string,
  groupId: string | undefined,
): Promise<boolean> {
  try {
    for await (const { resources } of run.server.search(`${type}?_count=1`)) {
      return resources.length === 0 || groupId !== undefined;
    }
  } catch (error) {
    if (!(error instanceof FhirError)) throw error;
  }
  return false;
}
