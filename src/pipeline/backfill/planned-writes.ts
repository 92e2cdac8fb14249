import type { Observation } from 'fhir/r4.js';
import { readLedger } from '../../store/ledger.ts';
import { loadRecords } from '../../store/records.ts';
import { walkPatients } from '../../store/walks.ts';
import { wantedFor } from '../sync/index.ts';
import { planSync } from '../sync/plan.ts';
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
  for await (const ids of walkPatients(run.source, PATIENTS_AT_ONCE, { only: 'behind' }))
    await run.meet(ids);
  const { counts } = run.record;
  for await (const ids of walkPatients(db, PATIENTS_AT_ONCE, { only: 'behind' })) {
    await giveWay();
    run.assertGoingOn();
    for (const record of await loadRecords(db, ids)) {
      const patientId = record.id;
      const ledger = await readLedger(db, patientId);
      const { create, amend, retract } = planSync(wantedFor(record, models, ledger), ledger);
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
