import type { Observation } from 'fhir/r4.js';
import { readLedger } from '../../store/ledger.ts';
import { loadRecords } from '../../store/records.ts';
import { patientsAfter } from '../../store/walks.ts';
import { wantedFor } from '../sync/index.ts';
import { planSync } from '../sync/plan.ts';
import type { Database } from '../../store/index.ts';
import { giveWay } from './flow.ts';
import type { Run } from './run.ts';

export interface PlannedWrite {
  readonly action: 'create' | 'amend' | 'retract';
  readonly patientId: string;
  /** Absent for a create. */
  readonly observationId?: string;
  /** Absent for a retraction. */
  readonly observation?: Observation;
}

const PATIENTS_AT_ONCE = 100;

/** A dry run's last step: what the write-back would send. */
export async function planWrites(run: Run): Promise<void> {
  const { db, settings, models } = run.gleaner;
  if (!settings.writeBack) return;
  for await (const ids of behindTheStore(run.source)) await run.meet(ids);
  const { counts } = run.record;
  for await (const ids of behindTheStore(db)) {
    run.assertGoingOn();
    for (const record of await loadRecords(db, ids)) {
      const patientId = record.id;
      const { create, amend, retract } = planSync(
        wantedFor(record, models),
        await readLedger(db, patientId),
      );
      const plan = (
        action: PlannedWrite['action'],
        id: string | null,
        observation?: Observation,
      ): void =>
        run.listener.onPlan?.({ action, patientId, observationId: id ?? undefined, observation });
      for (const entry of retract) plan('retract', entry.observation_id);
      for (const { entry, observation } of amend) plan('amend', entry.observation_id, observation);
      for (const { observation } of create) plan('create', null, observation);
      counts.retracted += retract.length;
      counts.amended += amend.length;
      counts.written += create.length;
    }
  }
}

async function* behindTheStore(db: Database): AsyncGenerator<string[]> {
  let ids = await patientsAfter(db, '', PATIENTS_AT_ONCE, { behind: true });
  while (ids.length > 0) {
    yield ids;
    await giveWay();
    ids = await patientsAfter(db, ids.at(-1) ?? '', PATIENTS_AT_ONCE, { behind: true });
  }
}
