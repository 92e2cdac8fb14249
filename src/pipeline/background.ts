import { claimDueSyncs } from '../store/ledger.ts';
import { forgetExpiredTokenIds } from '../store/token-ids.ts';
import type { Gleaner } from './gleaner.ts';
import type { Job } from './queue/queue.ts';
import { passingFailure, readPatient } from './reading/read-patient.ts';
import { refreshSummaries } from './summaries/index.ts';
import { syncPatient } from './sync/index.ts';

const SWEEP_EVERY_MS = 500;
const SWEEP_SIZE = 500;
/** Should this process die before it has queued a patient, they come due again after this long. */
const SWEEP_HOLD_MS = 30_000;
const SUMMARIES_EVERY_MS = 2000;
const TIDY_EVERY_MS = 60_000;

/** Takes queued jobs, and queues the write-back that any process left undone. */
export async function startBackgroundWork(gleaner: Gleaner): Promise<void> {
  const { queue, tasks, db, settings } = gleaner;
  // As many as background work may have requests in flight, since a write-back sends one at a time.
  await queue.work((job) => runJob(gleaner, job), Math.floor(settings.fhirConcurrency / 2));
  if (settings.writeBack) tasks.repeat('sweep', SWEEP_EVERY_MS, () => queueDueSyncs(gleaner));
  tasks.repeat('summaries', SUMMARIES_EVERY_MS, () =>
    refreshSummaries(gleaner, { inBackground: true }),
  );
  tasks.repeat('tidy', TIDY_EVERY_MS, () => forgetExpiredTokenIds(db));
}

async function queueDueSyncs({ db, queue }: Gleaner): Promise<void> {
  // A short queue keeps a hook's write-back from waiting behind a whole backfill's.
  if (await queue.hasBacklog(SWEEP_SIZE)) return;
  const ids = await claimDueSyncs(db, SWEEP_SIZE, SWEEP_HOLD_MS);
  if (ids.length > 0) await queue.add(ids.map((patientId) => ({ type: 'sync', patientId })));
}

async function runJob(gleaner: Gleaner, { type, patientId }: Job): Promise<void> {
  const fhir = gleaner.fhir?.inBackground();
  if (!fhir) throw new Error('A job needs a FHIR server.');
  try {
    const failure =
      type === 'read' ? passingFailure(await readPatient(gleaner, fhir, patientId)) : undefined;
    if (gleaner.settings.writeBack) await syncPatient(gleaner, fhir, patientId);
    if (failure) throw failure;
    gleaner.metrics.jobs.inc({ type, outcome: 'done' });
  } catch (error) {
    gleaner.metrics.jobs.inc({ type, outcome: 'failed' });
    gleaner.log.warn({ err: error, type }, 'A job failed');
    throw error;
  }
}
