import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | null | undefined;

const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const PLAIN_NUMBER = /^[+-]?\d+(?:[.,]\d+)?$/;
/** Any separator, since a spreadsheet picks its own by the reader's locale. */
const NEEDS_QUOTES = /[,;\t\r\n]/;

/** CSV rows, each with its line ending. A cell that a spreadsheet would run is marked as text. */
export function formatCsv(rows: readonly (readonly Cell[])[], delimiter = ','): string {
  const inertRows = rows.map((cells) => cells.map(toInertText));
  return stringify(inertRows, { delimiter, record_delimiter: '\r\n', quoted_match: NEEDS_QUOTES });
}

/** The library's own escaping would also turn a longitude of -87.6 into text. */
function toInertText(cell: Cell): string {
  const text = String(cell ?? '');
  return FORMULA_START.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}
