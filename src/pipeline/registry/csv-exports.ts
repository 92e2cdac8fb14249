import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { formatCsv, type Cell } from '../../formats/table/format-csv.ts';
import type { Database } from '../../store/index.ts';
import { listCases, type CaseFilter } from '../../store/registry/cases.ts';
import { listDeaths } from '../../store/registry/deaths.ts';
import { listReviews } from '../../store/registry/reviews.ts';
import { listWorklist } from '../../store/registry/worklist.ts';
import type { Gleaner } from '../gleaner.ts';
import * as columns from './csv-columns.ts';
import type { Columns, MarginRow } from './csv-columns.ts';
import * as filters from './filters.ts';
import { reportCards, reportRuns } from './operations.ts';
import { reportQuality, type MarginRates } from './quality.ts';

interface CsvList {
  readonly filter: z.ZodObject;
  /** The heading first. `filter` has been parsed by the schema. */
  cells(db: Database, filter: unknown): AsyncGenerator<Cell[][]>;
}

/** Without it, Excel reads UTF-8 names as Windows text. */
const BYTE_ORDER_MARK = '\uFEFF';
const MAX_RUNS = 10_000;

export const CSV_LISTS = {
  worklist: csvList(filters.worklistFilter, columns.WORKLIST_COLUMNS, (db, filter) =>
    listWorklist(db, filter).batches(),
  ),
  reviews: csvList(filters.reviewFilter, columns.REVIEW_COLUMNS, (db, { topic }) =>
    listReviews(db, topic).batches(),
  ),
  cases: csvList(filters.caseFilter, columns.CASE_COLUMNS, (db, filter) =>
    listCases(db, filter).batches(),
  ),
  margins: csvList(filters.caseFilter, columns.MARGIN_COLUMNS, (db, filter) => [
    marginRows(db, filter),
  ]),
  deaths: csvList(filters.deathFilter, columns.DEATH_COLUMNS, (db, filter) =>
    listDeaths(db, filter).batches(),
  ),
  runs: csvList(z.strictObject({}), columns.RUN_COLUMNS, (db) => [reportRuns(db, MAX_RUNS)]),
  cards: csvList(filters.periodFilter, columns.CARD_COLUMNS, (db, { days }) => [
    reportCards(db, days),
  ]),
};

export type CsvListName = keyof typeof CSV_LISTS;

/** Resolves once the export is in the audit trail. `filter` is what the list's schema gave. */
export async function exportCsv(
  { db, audit }: Gleaner,
  name: CsvListName,
  filter: object,
  actor: string,
): Promise<AsyncGenerator<string>> {
  const detail = `${name} ${filters.describeFilter(filter)}`.trim();
  await audit({ actor, action: 'registry.export', detail });
  return toText(CSV_LISTS[name].cells(db, filter));
}

async function* toText(batches: AsyncIterable<Cell[][]>): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK;
  for await (const rows of batches) {
    yield formatCsv(rows);
    // SQLite never waits, so a long list would keep hooks waiting instead.
    await nextTurn();
  }
}

function csvList<Filter extends z.ZodObject, Row>(
  filter: Filter,
  table: Columns<Row>,
  read: (db: Database, filter: z.output<Filter>) => AsyncIterable<Row[]> | Promise<Row[]>[],
): CsvList {
  const readers = Object.values(table).map((column) =>
    typeof column === 'function' ? column : (row: Row) => row[column] as Cell,
  );
  return {
    filter,
    async *cells(db, parsed) {
      yield [Object.keys(table)];
      for await (const rows of read(db, parsed as z.output<Filter>)) {
        yield rows.map((row) => readers.map((cellOf) => cellOf(row)));
      }
    },
  };
}

async function marginRows(db: Database, filter: CaseFilter): Promise<MarginRow[]> {
  const { overall, bySurgeon, byYear } = await reportQuality(db, filter);
  const rowsOf = (by: MarginRow['by'], group: string, rates: MarginRates): MarginRow[] =>
    (['all', 'pT2', 'pT3'] as const).map((stage) => ({ by, group, stage, ...rates[stage] }));
  return [
    ...rowsOf('all', '', overall),
    ...bySurgeon.flatMap((rates) => rowsOf('surgeon', rates.label, rates)),
    ...byYear.flatMap((rates) => rowsOf('year', rates.label, rates)),
  ];
}
