import { DOCUMENT_KINDS, type DocumentKind, type SourceText } from '../../extract/findings.ts';
import { columnKey } from '../../formats/table.ts';
import { formatDate } from '../../text/calendar.ts';
import { findDates } from '../../text/dates.ts';
import { labelText, RowError } from './keys.ts';

const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)/;
const ISO_WITHOUT_DAY = /^\d{4}(?:-\d\d)?$/;

/** The document that a row holds. Throws `RowError` if its text, date or kind cannot be used. */
export function readSource(fields: { text?: unknown; date?: unknown; kind?: unknown }): SourceText {
  const { text, date, kind } = fields;
  if (typeof text !== 'string' || text.trim() === '') throw new RowError('The row has no text.');
  return { text, date: readDate(labelText(date ?? '')), kind: readKind(labelText(kind ?? '')) };
}

function readKind(cell: string): DocumentKind | undefined {
  const kind = DOCUMENT_KINDS.find((name) => columnKey(name) === columnKey(cell));
  if (kind || cell === '') return kind;
  throw new RowError(`The kind must be one of ${DOCUMENT_KINDS.join(', ')}.`);
}

function readDate(cell: string): string | undefined {
  if (cell === '') return undefined;
  const [date, other] = new Set(possibleDates(cell).filter(Boolean));
  if (date && !other) return date;
  const problem = other ? 'could have its day or its month first' : 'cannot be read';
  throw new RowError(`The date ${problem}. Write it as YYYY-MM-DD.`);
}

function possibleDates(cell: string): (string | undefined)[] {
  if (ISO_WITHOUT_DAY.test(cell)) return [cell];
  const numbers = (YEAR_FIRST.exec(cell) ?? YEAR_LAST.exec(cell))?.slice(1).map(Number);
  if (numbers) {
    const [first = 0, second = 0, third = 0] = numbers;
    if (YEAR_FIRST.test(cell)) return [formatDate(first, second, third)];
    return [formatDate(third, first, second), formatDate(third, second, first)];
  }
  const hasMonthName = /[a-z]{3}/.test(cell);
  const [written] = hasMonthName ? findDates(cell.replaceAll('-', ' '), undefined) : [];
  return written?.date?.value.length === 'YYYY-MM-DD'.length ? [written.date.value] : [];
}
