import { BACKFILL_QUERIES, type ChartQuery } from '../../fhir/chart/queries.ts';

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

/** In the order in which they are best read. */
export const RESOURCE_TYPES = [...new Set(SERVER_LISTS.map(([, { type }]) => type))];
