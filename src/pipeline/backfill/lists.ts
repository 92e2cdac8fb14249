import { BACKFILL_QUERIES, type ChartQuery } from '../../fhir/chart/queries.ts';
import type { RunRecord } from '../../store/runs.ts';

const QUERIES = Object.entries<ChartQuery>(BACKFILL_QUERIES);

function isCovered({ type, filter }: ChartQuery): boolean {
  return !!filter && QUERIES.some(([, other]) => other.type === type && !other.filter);
}

/** What can exclude a patient comes before what can make one due, since a run is seen half done. */
function rankOf({ type }: ChartQuery): number {
  return ['DiagnosticReport', 'QuestionnaireResponse', 'Observation', 'DocumentReference'].indexOf(
    type,
  );
}

/** The searches that make up every chart on a server, by the name of their cursor. */
export const SERVER_LISTS: readonly (readonly [string, ChartQuery])[] = [
  ['patients', { type: 'Patient' }],
  ...QUERIES.filter(([, query]) => !isCovered(query)).sort(([, a], [, b]) => rankOf(a) - rankOf(b)),
];

/** Whether a list that can exclude a patient has failed in a run, and was never had whole. */
export function lacksExclusions({ gaps, cursors }: RunRecord): boolean {
  const canExclude = ({ type }: ChartQuery): boolean =>
    type === 'Patient' || QUERIES.some(([, query]) => query.type === type && query.excludes);
  return SERVER_LISTS.some(
    ([name, query]) =>
      gaps.includes(name) && !cursors[name] && !query.optional && canExclude(query),
  );
}

/** In the order in which they are best read. */
export const RESOURCE_TYPES = [...new Set(SERVER_LISTS.map(([, { type }]) => type))];
