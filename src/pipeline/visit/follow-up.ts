import { LRUCache } from 'lru-cache';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import type { PatientStatus } from '../../store/records.ts';
import type { Gleaner } from '../gleaner.ts';
import type { ChartReading } from '../reading/chart-reading.ts';
import { passingFailure } from '../reading/read-patient.ts';
import { syncWhileValid, type UserAccess } from '../sync/user-access.ts';

interface Answered {
  readonly reading: ChartReading;
  /** As it was before the reading. */
  readonly status: PatientStatus | undefined;
  readonly user: UserAccess | undefined;
  readonly isRead: boolean;
}

/** Hooks come in bursts, and one nudge to a pending write-back is enough. */
const NUDGE_EVERY_MS = 2000;
/** Should this process die while it reads on, the queue starts again after this long. */
const TAKE_OVER_AFTER_MS = 60_000;
const RETRY_READING_MS = 1000;

/** Gives the function that finishes a hook's reading and writes the findings back. */
export function createFollowUp(
  gleaner: Gleaner,
  own: FhirConnection,
): (answered: Answered) => void {
  const { queue, tasks, settings } = gleaner;
  const nudged = new LRUCache<string, true>({ max: 10_000, ttl: NUDGE_EVERY_MS });

  async function followUp({ reading, status, user, isRead }: Answered): Promise<void> {
    const patientId = reading.working.stored.id;
    // The queue is shared between processes, so it cannot hold a user's token.
    const borrowed = own.hasOwnCredentials ? undefined : user;
    reading.fhir = (borrowed?.fhir ?? own).inBackground();
    if (!isRead && !borrowed) await queue.add([{ type: 'read', patientId }], TAKE_OVER_AFTER_MS);
    await reading.finish();
    if (!borrowed && passingFailure(reading)) {
      await queue.add([{ type: 'read', patientId }], RETRY_READING_MS);
    }

    const isDue =
      reading.working.hasChanged || (isWorthRetrying(status, borrowed) && !nudged.has(patientId));
    if (!settings.writeBack || !isDue) return;
    nudged.set(patientId, true);
    await (borrowed
      ? syncWhileValid(gleaner, borrowed, patientId)
      : queue.add([{ type: 'sync', patientId }]));
  }

  return (answered) => tasks.run('finish a hook', followUp(answered));
}

/** A refusal is not put to the server again at every hook. */
function isWorthRetrying(
  status: PatientStatus | undefined,
  borrowed: UserAccess | undefined,
): boolean {
  if (!status?.sync_due) return false;
  if (status.sync_problem === 'no-access') return borrowed !== undefined;
  return status.sync_problem !== 'refused' && status.sync_problem !== 'rejected';
}
