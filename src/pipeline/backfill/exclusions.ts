// A patient whom a run adds has no decision until it has had every list that could exclude them.
import { findErased } from '../../store/audit.ts';
import { markChecked } from '../../store/changes.ts';
import type { RunRecord } from '../../store/runs.ts';
import { findSighted } from '../../store/sightings.ts';
import { walkPatients } from '../../store/walks.ts';
import { giveWay } from './flow.ts';
import { EXCLUDING_TYPES, RESOURCE_TYPES } from './lists.ts';
import type { Run } from './run.ts';

const PATIENTS_AT_ONCE = 500;

/** The sighting of a record of this patient's that could not be understood. */
export function damageTo(patientId: string): string {
  return `Patient/${patientId} damaged`;
}

/** What an export lacks, given the types that it held. A gap in a file of no known type may hide any. */
export function lackingFrom({ gaps }: RunRecord, types: readonly string[]): string[] {
  const hasUntypedGap = gaps.some((list) => !RESOURCE_TYPES.includes(list));
  return EXCLUDING_TYPES.filter(
    (type) => hasUntypedGap || gaps.includes(type) || !types.includes(type),
  );
}

/**
 * Unless some types are `lacking`, lets the patients whom the run covers have a decision. A run of
 * recent changes does not meet a damaged record again, and so cannot say that it has been mended.
 * Nor does any run list again what an erasure has taken from behind it.
 */
export async function settleExclusions(
  run: Run,
  lacking: string[],
  listed: 'all' | 'recent',
): Promise<void> {
  const { record } = run;
  const { db } = run.gleaner;
  record.lacking = lacking;
  if (lacking.length > 0) return;
  const only = listed === 'all' ? 'unchecked' : 'uncheckedAndUndamaged';
  const listedSince = listed === 'all' ? record.startedAt : '';
  for await (const ids of walkPatients(db, PATIENTS_AT_ONCE, { only })) {
    const asked = ids.flatMap((id) => [`Patient/${id}`, damageTo(id)]);
    const sighted = await findSighted(db, record.id, asked);
    const erased = await findErased(run.source, ids, listedSince);
    // A search covers the whole server, and an export only the patients who are in it.
    const isCovered = (id: string): boolean =>
      record.source.type === 'search' || sighted.has(`Patient/${id}`);
    await markChecked(
      db,
      ids.filter((id) => isCovered(id) && !sighted.has(damageTo(id)) && !erased.has(id)),
    );
    await giveWay();
  }
}
