import { PAGE_SIZE, type ChartQuery } from '../../../fhir/chart/queries.ts';
import { failedAs, FhirError } from '../../../fhir/errors.ts';
import { isOffered, ROUTINE_WARNING } from '../../reading/lists.ts';
import { settleExclusions } from '../exclusions.ts';
import { readAhead } from '../flow.ts';
import { takeResources } from '../intake.ts';
import { EXCLUDING_TYPES, SERVER_LISTS } from '../lists.ts';
import { BackfillError, isOutage, type Run } from '../run.ts';

interface List {
  readonly index: number;
  readonly name: string;
  readonly query: ChartQuery;
}

const EXCLUDING_LISTS = SERVER_LISTS.filter(
  ([, { type, optional }]) => EXCLUDING_TYPES.includes(type) && !optional,
);

/** Searches the whole server for what has changed since each search was last had whole. */
export async function readSearches(run: Run): Promise<void> {
  const { record } = run;
  const now = Date.now();
  record.serverTime ??= new Date(Math.min(now, (await run.server.clock()) ?? now)).toISOString();
  for (const [index, [name, query]] of SERVER_LISTS.entries()) {
    if (index < (record.position.index ?? 0)) continue;
    const isListed = await readList(run, { index, name, query });
    if (isListed && !record.gaps.includes(name)) record.cursors[name] = record.serverTime;
    if (name === EXCLUDING_LISTS.at(-1)?.[0]) {
      await settleExclusions(run, lackingTypes(run), record.isFull ? 'all' : 'recent');
    }
    await run.advance({ index: index + 1 });
  }
}

function lackingTypes({ record }: Run): string[] {
  return EXCLUDING_LISTS.flatMap(([name, { type }]) => (record.gaps.includes(name) ? type : []));
}

async function readList(run: Run, list: List): Promise<boolean> {
  const { name, query } = list;
  const { position, isFull, cursors } = run.record;
  if (query.optional && !(await isOffered(run.server, query))) return false;
  const since = isFull ? undefined : cursors[name];
  const overlapMs = run.gleaner.settings.backfillOverlapMinutes * 60_000;
  const filters = [query.filter, `_count=${PAGE_SIZE}`].filter(Boolean).join('&');
  const whole = `${query.type}?${filters}`;
  const recent =
    since && `${whole}&_lastUpdated=ge${new Date(Date.parse(since) - overlapMs).toISOString()}`;

  // A stored link may have expired, and a server may refuse `_lastUpdated`.
  let failure: FhirError | undefined;
  if (position.next && !(await follow(run, list, position.next, position.line))) return true;
  await run.advance({ index: list.index });
  if (recent) failure = await follow(run, list, recent);
  if (!recent || (failedAs(failure, 'rejected') && !run.record.position.next)) {
    failure = await follow(run, list, whole);
  }
  if (!failure) return true;
  await reportFailure(run, list, failure);
  return false;
}

/** Gives the failure that kept it from the last page. */
async function follow(
  run: Run,
  list: List,
  link: string,
  done = 0,
): Promise<FhirError | undefined> {
  const { index, name, query } = list;
  const warnings = new Set([ROUTINE_WARNING]);
  let total: number | undefined;
  try {
    for await (const page of readAhead(run.server.search(link))) {
      await takeResources(run, page.resources, name);
      for (const code of page.warnings.filter((each) => !warnings.has(each))) {
        warnings.add(code);
        run.reportGap(name, `Search for ${name}`, `The server may have left some out (${code}).`);
      }
      done += page.resources.length;
      total = page.total ?? total;
      run.show({ name: query.type, done, total });
      if (page.next) await run.advance({ index, line: done, next: page.next });
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof FhirError)) throw error;
    // Some servers answer an expired link with a 500.
    const isExpired = link === run.record.position.next && error.status === 500;
    if (isOutage(error) && !isExpired) throw error;
    return error;
  }
}

async function reportFailure(run: Run, { name, query }: List, failure: FhirError): Promise<void> {
  const isRefusal = failedAs(failure, 'not-found', 'unsupported', 'rejected', 'forbidden');
  const isFirstPage = run.record.position.next === undefined;
  if (isRefusal && isFirstPage) {
    if (query.type === 'Patient') {
      throw new BackfillError(
        `A search of all patients was refused. ${failure.message} If GLEANER_FHIR_URL and the scopes are right, use a roster, a Group or an export.`,
      );
    }
    if (query.optional || !(await isOffered(run.server, query))) return;
  }
  run.reportGap(name, `Search for ${name}`, failure.message);
}
