import { localDay } from '../../clinical/calendar.ts';
import { countDueSummaries } from '../../store/registry/summaries.ts';
import { walkPatients } from '../../store/walks.ts';
import { refreshPatients, refreshSummaries } from '../summaries/index.ts';
import { giveWay } from './flow.ts';
import type { Run } from './run.ts';

const NAME = 'Updating the registry';
const PATIENTS_AT_ONCE = 200;
/** With more than these, a walk shows progress and can be stopped. */
const FEW = 2000;

/** Gives every patient whom the run changed a screening decision. */
export async function decide(run: Run): Promise<void> {
  const { gleaner } = run;
  const inBackground = run.record.trigger === 'schedule';
  run.show({ name: NAME });
  const total = await countDueSummaries(gleaner.db, localDay());
  if (total > FEW && !inBackground) await decideInTurn(run, total);
  await refreshSummaries(gleaner, { inBackground });
}

async function decideInTurn(run: Run, total: number): Promise<void> {
  const { db } = run.gleaner;
  let done = 0;
  for await (const ids of walkPatients(db, PATIENTS_AT_ONCE)) {
    await giveWay();
    run.assertGoingOn();
    done += await refreshPatients(run.gleaner, ids);
    run.show({ name: NAME, done, total });
  }
}
