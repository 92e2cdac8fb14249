import type { Bundle } from 'fhir/r4.js';
import { LRUCache } from 'lru-cache';
import type { PatientRecord } from '../../clinical/record.ts';
import { standingRecord } from '../../clinical/standing.ts';
import { HOOK_QUERIES, type ChartQuery } from '../../fhir/chart/queries.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { endsWithin } from '../../runtime/tasks.ts';
import {
  emptyRecord,
  findStatus,
  loadRecord,
  type PatientStatus,
  type StoredRecord,
} from '../../store/records.ts';
import type { Gleaner } from '../gleaner.ts';
import { ChartReading } from '../reading/chart-reading.ts';
import { ROUTINE_WARNING } from '../reading/lists.ts';
import { createFollowUp, type UserAccess } from './follow-up.ts';

export interface VisitRequest {
  readonly patientId: string;
  readonly prefetch?: Readonly<Record<string, unknown>>;
  /** A token with one user's rights. It is used for this patient only, and never stored. */
  readonly token?: { readonly value: string; readonly expiresAt: number };
  /** When the request arrived, by `performance.now()`. */
  readonly startedAt: number;
  /** The hooks' deadline unless given. */
  readonly deadlineMs?: number;
}

/** What is known of a patient when the deadline comes. */
export interface Visit {
  /** Only what counts, and only what this caller may see. */
  readonly standing: PatientRecord;
  /** The lists that could hold an exclusion and were not had, as resource types. */
  readonly unchecked: readonly string[];
  /** The lists that the server refused or failed to give, as resource types. */
  readonly failed: readonly string[];
  /** The chart may hold documents that were not listed. */
  readonly isPartial: boolean;
  readonly warnings: readonly string[];
}

/** Leaves time to build the card and send it. */
const READING_SHARE = 0.85;
/** A late card is more use than none, so the exclusions get this many deadlines before a 412. */
const DEADLINES_FOR_EXCLUSIONS = 4;
const CACHED_DOCUMENTS = 50_000;
const QUERIES = Object.entries<ChartQuery>({
  patient: { type: 'Patient', excludes: true },
  ...HOOK_QUERIES,
});

/** Gives the function that reads what is new in a chart until the deadline, and goes on after it. */
export function createVisits(
  gleaner: Gleaner,
  own: FhirConnection,
): (request: VisitRequest) => Promise<Visit> {
  const { db, settings } = gleaner;
  const followUp = createFollowUp(gleaner, own);
  const cache = new LRUCache<string, StoredRecord>({
    maxSize: CACHED_DOCUMENTS,
    sizeCalculation: ({ documents, facts }) => 1 + documents.length + facts.length,
  });

  async function recordAt(id: string, status: PatientStatus | undefined): Promise<StoredRecord> {
    if (!status) return emptyRecord(id);
    const cached = cache.get(id);
    if (cached?.revision === status.revision) return cached;
    const record = await loadRecord(db, id);
    cache.set(id, record);
    return record;
  }

  return async ({
    patientId,
    prefetch,
    token,
    startedAt,
    deadlineMs = settings.hookDeadlineMs,
  }) => {
    const status = await findStatus(db, patientId);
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
    if (!isRead) await endsWithin(msUntil(DEADLINES_FOR_EXCLUSIONS), reading.exclusionsListed);
    const visit = toVisit(reading, prefetch, !!user);
    followUp({ reading, status, user, isRead });
    return visit;
  };
}

function toVisit(
  reading: ChartReading,
  prefetch: VisitRequest['prefetch'],
  isUsersAccess: boolean,
): Visit {
  const { listings, listed, hidden, working } = reading;
  const unlisted = QUERIES.filter(([key]) => !listings.has(key) || listings.get(key)?.failure);
  const warnings = [...new Set([...listings.values()].flatMap((listing) => listing.warnings))];
  // Stored evidence must not open what the user's own token was refused.
  const closed = unlisted.filter(
    ([key]) => isUsersAccess && listings.get(key)?.failure?.failure === 'forbidden',
  );
  const isShown = ({ reference }: { reference: string }): boolean =>
    listed.has(reference) ||
    !(hidden.has(reference) || closed.some(([, { type }]) => reference.startsWith(`${type}/`)));
  const { record } = working;
  const isWhole = hidden.size === 0 && closed.length === 0;
  const shown = isWhole
    ? record
    : {
        ...record,
        documents: record.documents.filter(isShown),
        facts: record.facts.filter(isShown),
      };
  return {
    standing: standingRecord(
      shown,
      isUsersAccess ? listed : prefetchedReferences(record, prefetch),
    ),
    unchecked: typesOf(unlisted.filter(([, query]) => query.excludes)),
    failed: typesOf(unlisted.filter(([key, query]) => listings.has(key) && !query.optional)),
    isPartial:
      unlisted.some(([, query]) => !query.optional) ||
      warnings.some((code) => code !== ROUTINE_WARNING),
    warnings,
  };
}

function typesOf(queries: typeof QUERIES): string[] {
  return [...new Set(queries.map(([, { type }]) => type))];
}

/** Without the user's token, only the prefetch shows what the user may see. */
function prefetchedReferences(
  { documents, facts }: PatientRecord,
  prefetch: VisitRequest['prefetch'],
): Set<string> | undefined {
  if (![...documents, ...facts].some(({ restricted }) => restricted)) return undefined;
  const entries = Object.values(prefetch ?? {}).flatMap(
    (bundle) => (bundle as Bundle | null)?.entry ?? [],
  );
  return new Set(entries.map((entry) => `${entry?.resource?.resourceType}/${entry?.resource?.id}`));
}
