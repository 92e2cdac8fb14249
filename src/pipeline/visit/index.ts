import { LRUCache } from 'lru-cache';
import { HOOK_QUERIES } from '../../fhir/chart/queries.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { endsWithin } from '../../runtime/tasks.ts';
import { inOneCall } from '../../store/batches.ts';
import {
  emptyRecord,
  findStatuses,
  loadRecord,
  type PatientStatus,
  type StoredRecord,
} from '../../store/records.ts';
import type { Gleaner } from '../gleaner.ts';
import { ChartReading } from '../reading/chart-reading.ts';
import type { UserAccess } from '../sync/user-access.ts';
import { createFollowUp } from './follow-up.ts';
import { RecentListings } from './recent-listings.ts';
import { toVisit, type Visit } from './view.ts';

export interface VisitRequest {
  readonly patientId: string;
  readonly prefetch?: Readonly<Record<string, unknown>>;
  /** A token with one user's rights. It is used for this patient only, and never stored. */
  readonly token?: { readonly value: string; readonly expiresAt: number };
  /** Whose token it is, as a trusted issuer says. Some EHRs send a new token with every call. */
  readonly tokenHolder?: string;
  /** When the request arrived, by `performance.now()`. */
  readonly startedAt: number;
  /** The hooks' deadline unless given. */
  readonly deadlineMs?: number;
}

export type { Visit } from './view.ts';

/** Leaves time to build the card and send it. */
const READING_SHARE = 0.85;
/** A late card is more use than none, so the exclusions get this many deadlines before a 412. */
const DEADLINES_FOR_EXCLUSIONS = 4;
const CACHED_DOCUMENTS = 50_000;

/** Gives the function that reads what is new in a chart until the deadline, and goes on after it. */
export function createVisits(
  gleaner: Gleaner,
  own: FhirConnection,
): (request: VisitRequest) => Promise<Visit> {
  const { db, settings, tasks } = gleaner;
  const followUp = createFollowUp(gleaner, own);
  const cache = new LRUCache<string, StoredRecord>({
    maxSize: CACHED_DOCUMENTS,
    sizeCalculation: ({ documents, facts }) => 1 + documents.length + facts.length,
  });
  const recentListings = new RecentListings();
  // Hooks that arrive together share one query, which begins after the last of them arrived.
  const statusesWith = inOneCall((ids: string[]) => findStatuses(db, ids));

  async function recordAt(id: string, status: PatientStatus | undefined): Promise<StoredRecord> {
    if (!status) return emptyRecord(id);
    const cached = cache.get(id);
    if (cached?.revision === status.revision) return cached;
    const record = await loadRecord(db, id);
    cache.set(id, record);
    return record;
  }

  async function noteWhenListed(reading: ChartReading, reader: string | undefined): Promise<void> {
    await reading.allListed;
    if (toVisit(reading, { isUsersAccess: true }).isPartial) return;
    // Copied at once, since the reading goes on with Gleaner's own access.
    const references = new Set(reading.listed);
    await reading.working.save(db);
    recentListings.note(reading.working.stored.id, reader, references);
  }

  return async ({
    patientId,
    prefetch,
    token,
    tokenHolder,
    startedAt,
    deadlineMs = settings.hookDeadlineMs,
  }) => {
    const status = (await statusesWith(patientId)).get(patientId);
    const stored = await recordAt(patientId, status);
    const user: UserAccess | undefined = token && {
      fhir: own.withToken(token.value),
      expiresAt: token.expiresAt,
    };
    const fhir = user?.fhir ?? own;
    const reading = new ChartReading(gleaner, {
      stored,
      fhir,
      isUsersAccess: !!user,
      queries: HOOK_QUERIES,
      prefetch,
    });
    const msUntil = (deadlines: number): number =>
      startedAt + deadlines * deadlineMs - performance.now();
    const isRead = await endsWithin(msUntil(READING_SHARE), reading.textRead);
    const reader = token && (tokenHolder ?? token.value);
    const recentListing = isRead ? undefined : recentListings.find(patientId, reader);
    if (!isRead) {
      tasks.run('list a chart', noteWhenListed(reading, reader));
      if (!recentListing) {
        await endsWithin(msUntil(DEADLINES_FOR_EXCLUSIONS), reading.exclusionsListed);
      }
    }
    const visit = toVisit(reading, { prefetch, isUsersAccess: !!user, recentListing });
    followUp({ reading, status, user, isRead });
    return visit;
  };
}
