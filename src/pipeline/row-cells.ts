// The cells that describe a row's document, as people type them.
import { DOCUMENT_KINDS, type DocumentKind } from '../extract/findings.ts';
import { columnKey } from '../formats/table/columns.ts';
import type { BadRow, Row } from '../formats/table/types.ts';
import { formatDate } from '../text/calendar.ts';
import { findDates } from '../text/dates.ts';

/** One row cannot be used. The message quotes no patient text. */
export class RowError extends Error {}

export class AmbiguousDateError extends RowError {}

export type DateOrder = 'mdy' | 'dmy';

/** What databases and spreadsheets write in place of nothing. */
const NOTHING = /^(?:null|none|n\/?a|nan|#n\/a|\\n|[-–—.]*)$/i;
/** In standard form, on a day that every month has. */
const SURE_DATE = /^20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:t?\d{4,6}\b.*)?$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)/;
const DAY_AND_MONTH = /^\s*(\d\d?)[-/.] ?(\d\d?)(?:[/.]|-\d{4})/;
/** With hyphens and no month name, 12-03-14 could also have its year first. */
const SHORT_YEAR = /(?<=^\d\d?(?:[/.]\d\d?[/.]|[- ][a-z]{3,9}[- ]))\d\d(?!\d)/;
const WITHOUT_DAY = /^(?:19|20)\d\d(?:-(?:0[1-9]|1[0-2]))?$/;

/** Empty for a cell that holds nothing. */
export function cellText(cell: unknown): string {
  const text = typeof cell === 'string' ? cell.trim() : (JSON.stringify(cell) ?? '');
  return NOTHING.test(text) ? '' : text;
}

export function readKind(cell: unknown): DocumentKind | undefined {
  if (cell === undefined || DOCUMENT_KINDS.includes(cell as DocumentKind)) {
    return cell as DocumentKind | undefined;
  }
  const text = cellText(cell);
  const kind = DOCUMENT_KINDS.find((name) => columnKey(name) === columnKey(text));
  if (kind || text === '') return kind;
  throw new RowError(`The kind must be one of ${DOCUMENT_KINDS.join(', ')}.`);
}

export function readDate(cell: unknown, order?: DateOrder): string | undefined {
  if (typeof cell === 'string' && SURE_DATE.test(cell)) return cell;
  const text = cell === undefined ? '' : cellText(cell).toLowerCase();
  if (text === '') return undefined;
  const [date, other] = new Set(possibleDates(withCentury(text), order).filter(Boolean));
  if (date && !other && isPlausible(date)) return date;
  const advice = 'Write it as YYYY-MM-DD.';
  throw other
    ? new AmbiguousDateError(`The date could have its day or its month first. ${advice}`)
    : new RowError(`The date cannot be read. ${advice}`);
}

/** Learns a file's order of day and month from dates such as 3/17/2026, unless they disagree. */
export function createOrderFinder(): (
  rows: readonly (Row<string> | BadRow)[],
) => DateOrder | undefined {
  const seen = new Set<DateOrder>();
  return (rows) => {
    for (const row of rows) {
      const cell = row.problem === undefined && row.fields.date;
      const match = typeof cell === 'string' && DAY_AND_MONTH.exec(cell);
      if (!match) continue;
      const [, first, second] = match;
      if (Number(first) > 12 && Number(second) <= 12) seen.add('dmy');
      if (Number(second) > 12 && Number(first) <= 12) seen.add('mdy');
    }
    return seen.size === 1 ? [...seen][0] : undefined;
  };
}

/** Databases write 1900-01-01 or 9999-12-31 for a date that they do not have. */
function isPlausible(date: string): boolean {
  return date >= '1901' && date < '2100';
}

function possibleDates(text: string, order: DateOrder | undefined): (string | undefined)[] {
  const yearFirst = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (yearFirst) {
    return [formatDate(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3]))];
  }
  if (WITHOUT_DAY.test(text)) return [text];
  const [first, second, year] = YEAR_LAST.exec(text)?.slice(1).map(Number) ?? [];
  if (year !== undefined) {
    const readings = { mdy: formatDate(year, first, second), dmy: formatDate(year, second, first) };
    return order ? [readings[order]] : Object.values(readings);
  }
  const words = text.replace(/^(\d\d?)([a-z]{3})(\d{4})/, '$1 $2 $3').replace(/[-\s]+/g, ' ');
  const [written] = /[a-z]{3}/.test(words) ? findDates(words, undefined) : [];
  return written?.date?.value.length === 'YYYY-MM-DD'.length ? [written.date.value] : [];
}

/** A document is never from the future, so "26" is the latest such year that has begun. */
function withCentury(text: string): string {
  return text.replace(SHORT_YEAR, (digits) => {
    const thisYear = new Date().getFullYear();
    return String(thisYear - ((thisYear - Number(digits)) % 100));
  });
}
