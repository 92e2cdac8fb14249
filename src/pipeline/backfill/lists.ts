import { BACKFILL_QUERIES, type ChartQuery } from '../../fhir/chart/queries.ts';

const QUERIES = Object.entries<ChartQuery>(BACKFILL_QUERIES);

function isCovered({ type, filter }: ChartQuery): boolean {
  return !!filter && QUERIES.some(([, other]) => other.type === type && !other.filter);
}

/** What can exclude a patient comes first, so that decisions need not wait for the last note. */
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

/** Without one of these, a patient may seem due who is not. */
export const EXCLUDING_TYPES = [
  'Patient',
  ...new Set(QUERIES.flatMap(([, { type, excludes }]) => (excludes ? type : []))),
];

/** In the order in which they are best read. */
export const RESOURCE_TYPES = [...new Set(SERVER_LISTS.map(([, { type }]) => type))];
