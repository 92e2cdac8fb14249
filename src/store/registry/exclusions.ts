// A search of the whole server lists exclusions for everyone at once, or for nobody.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { STALE } from '../changes.ts';
import type { Database, PatientRow } from '../tables.ts';
import { walkPatients } from '../walks.ts';

const PATIENTS_AT_ONCE = 500;

/** Leaves alone those whose own chart has been listed. */
export function markExclusionsUnlisted(db: Database): Promise<void> {
  return replaceMark(db, null, 'unlisted');
}

export function markExclusionsListed(db: Database): Promise<void> {
  return replaceMark(db, 'unlisted', 'listed');
}

async function replaceMark(
  db: Database,
  from: PatientRow['exclusions'],
  to: PatientRow['exclusions'],
): Promise<void> {
  const marked = db.selectFrom('patients').where('exclusions', from ? '=' : 'is', from);
  if (!(await marked.select('id').limit(1).executeTakeFirst())) return;
  for await (const ids of walkPatients(db, PATIENTS_AT_ONCE)) {
    await db
      .updateTable('patients')
      .set({ exclusions: to, revision: sql`revision + 1`, summary_due: STALE })
      .where('id', 'in', marked.select('id').where('id', 'in', ids))
      .execute();
    await nextTurn();
  }
}
