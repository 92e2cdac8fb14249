import type { Bundle, FhirResource } from 'fhir/r4.js';
import type { PatientRecord } from '../../clinical/record.ts';
import { standingRecord } from '../../clinical/standing.ts';
import { HOOK_QUERIES, type ChartQuery } from '../../fhir/chart/queries.ts';
import type { ChartReading } from '../reading/chart-reading.ts';
import { ROUTINE_WARNING } from '../reading/lists.ts';

/** What is known of a patient when the deadline comes. */
export interface Visit {
  /** Only what counts, and only what this caller may see. */
  readonly standing: PatientRecord;
  /** The lists that could hold an exclusion and were not had, as resource types. */
  readonly unchecked: readonly string[];
  /** The lists that the server refused, failed to give or gave damaged, as resource types. */
  readonly failed: readonly string[];
  /** The chart may hold documents that were not listed. */
  readonly isPartial: boolean;
  /** A list is still on its way. */
  readonly isListing?: boolean;
}

type Prefetch = Readonly<Record<string, unknown>> | undefined;

type List = [key: string, query: ChartQuery];

const QUERIES = Object.entries<ChartQuery>({
  patient: { type: 'Patient', excludes: true },
  ...HOOK_QUERIES,
});

export interface View {
  readonly prefetch?: Prefetch;
  readonly isUsersAccess: boolean;
  /** This reader's last whole listing, which stands in for a list still in progress. */
  readonly recentListing?: ReadonlySet<string>;
}

export function toVisit(reading: ChartReading, view: View): Visit {
  const { prefetch, isUsersAccess, recentListing } = view;
  const { listings, listed, damaged, working } = reading;
  const { record } = working;
  const opened = isUsersAccess ? listed : prefetchedReferences(record, prefetch);
  const isClosed = record.demographics?.restricted && !opened?.has(`Patient/${record.id}`);
  if (isClosed) return closedVisit(record);

  const hasFailed = ([key, { type }]: List): boolean =>
    damaged.has(type) || listings.get(key)?.failure !== undefined;
  const isGap = ([, { type, optional }]: List): boolean => !optional || damaged.has(type);
  const unlisted = QUERIES.filter((list) => !listings.has(list[0]) || hasFailed(list));
  const lacking = recentListing ? unlisted.filter(hasFailed) : unlisted;
  const warnings = [...listings.values()].flatMap((listing) => listing.warnings);
  const visible = isUsersAccess ? withinAccess(reading, unlisted, recentListing) : record;
  return {
    standing: standingRecord(visible, opened),
    unchecked: typesOf(lacking.filter(([, query]) => query.excludes)),
    failed: typesOf(unlisted.filter(hasFailed).filter(isGap)),
    isPartial: lacking.some(isGap) || warnings.some((code) => code !== ROUTINE_WARNING),
    isListing: lacking.some(([key]) => !listings.has(key)),
  };
}

/**
 * What the store holds must not open what the user's own token does not. A list that is slow or
 * out of order may yet be refused, so only what it lately gave this user stands in for it.
 */
function withinAccess(
  { listings, listed, working: { record } }: ChartReading,
  unlisted: readonly List[],
  recentListing: View['recentListing'],
): PatientRecord {
  const isRefused = (key: string): boolean =>
    ['forbidden', 'unauthorized'].includes(listings.get(key)?.failure?.failure ?? '');
  const awaited = typesOf(unlisted.filter(([key]) => !isRefused(key)));
  const isShown = ({ reference }: { reference: string }): boolean => {
    if (listed.has(reference)) return true;
    if (!recentListing?.has(reference)) return false;
    return awaited.some((type) => reference.startsWith(`${type}/`));
  };
  return {
    ...record,
    // A replacement that the user cannot see still withdraws what it replaces.
    documents: record.documents.map((document) =>
      isShown(document) ? document : { ...document, restricted: true },
    ),
    facts: record.facts.filter(isShown),
  };
}

function closedVisit({ id }: PatientRecord): Visit {
  return {
    standing: { id, documents: [], facts: [], corrections: [], silences: [] },
    unchecked: ['Patient'],
    failed: ['Patient'],
    isPartial: true,
  };
}

function typesOf(queries: readonly List[]): string[] {
  return [...new Set(queries.map(([, { type }]) => type))];
}

/** Without the user's token, only the prefetch shows what the user may see. */
function prefetchedReferences(
  { demographics, documents, facts }: PatientRecord,
  prefetch: Prefetch,
): Set<string> | undefined {
  if (![demographics, ...documents, ...facts].some((each) => each?.restricted)) return undefined;
  const resources = Object.values(prefetch ?? {}).flatMap((given) => {
    const entries = (given as Bundle | null)?.entry;
    return Array.isArray(entries) ? entries.map((entry) => entry?.resource) : [given];
  }) as (FhirResource | undefined)[];
  return new Set(resources.map((resource) => `${resource?.resourceType}/${resource?.id}`));
}
