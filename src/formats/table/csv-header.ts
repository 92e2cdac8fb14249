import { parse, type Options } from 'csv-parse/sync';
import { chooseColumns, columnKey, missingColumn } from './columns.ts';
import { TableError, type ColumnChoice, type TableOptions } from './types.ts';

const DELIMITERS = [',', '\t', ';', '|'];
/** A title, notes and empty rows may stand above the header. */
const HEADER_SEARCH_ROWS = 50;
const NOT_TEXT = 'The file is not UTF-8 text. Save it as CSV UTF-8.';
const JSON_LIST = /^\s*\[\s*[{\]]/;

export const CSV_SYNTAX: Options = {
  bom: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  // An inch mark inside an unquoted cell.
  relax_quotes: true,
};

export interface Header<Field extends string> {
  readonly delimiter: string;
  /** How many rows stand above it. */
  readonly index: number;
  readonly cells: readonly string[];
  readonly names: readonly string[];
  readonly choice: ColumnChoice<Field>;
}

/** The header is the row, under whichever separator, that names the most wanted columns. */
export function findHeader<Field extends string>(
  start: Buffer,
  options: TableOptions<Field>,
): Header<Field> {
  // Checked first, since a line of JSON can hold a column's name between two commas.
  if (JSON_LIST.test(start.toString())) {
    throw new TableError(
      'The file is one JSON list. Save it as JSONL, with one object a line and no brackets around them, or as CSV.',
    );
  }
  const candidates = DELIMITERS.flatMap((delimiter) =>
    firstRows(start, delimiter).map((cells, index): Header<Field> => {
      const names = distinctNames(cells);
      return { delimiter, index, cells, names, choice: chooseColumns(names, options) };
    }),
  ).sort((a, b) => b.choice.length - a.choice.length || a.index - b.index);

  const header = candidates.find(({ choice }) => !missingColumn(choice, options));
  if (!header || candidates.some((above) => isTrueHeader(above, header))) {
    const closest = candidates.find(({ choice }) => missingColumn(choice, options));
    throw new TableError(explainNoHeader(start, closest?.choice ?? [], options));
  }
  // UTF-16 has NUL bytes between its letters, which the comparison of names ignores.
  if (header.cells.some((cell) => cell.includes('\0'))) throw new TableError(NOT_TEXT);
  const chosen = header.choice.map(([, name]) => name);
  const passedOver = header.cells.filter((_, index) => !chosen.includes(header.names[index] ?? ''));
  const repeated = chosen.find((name) => passedOver.map(columnKey).includes(columnKey(name)));
  if (repeated) throw new TableError(`Two columns are named "${repeated}". Rename one.`);
  return header;
}

/** Under a header that lacks the wanted column, a cell such as "note" must not pass for its name. */
function isTrueHeader(above: Header<string>, row: Header<string>): boolean {
  const isFull =
    above.cells.length === row.cells.length && above.cells.every((cell) => cell !== '');
  return (
    isFull &&
    above.delimiter === row.delimiter &&
    above.index < row.index &&
    above.choice.length >= Math.max(1, row.choice.length)
  );
}

function firstRows(start: Buffer, delimiter: string): string[][] {
  return parse(start, {
    ...CSV_SYNTAX,
    delimiter,
    ltrim: delimiter !== '\t',
    to: HEADER_SEARCH_ROWS,
    skip_records_with_error: true,
  });
}

function distinctNames(cells: readonly string[]): string[] {
  const names = new Set<string>();
  for (const [index, cell] of cells.entries()) {
    let name = cell.trim() || `column ${index + 1}`;
    while (names.has(name)) name = `${name} (${index + 1})`;
    names.add(name);
  }
  return [...names];
}

function explainNoHeader<Field extends string>(
  start: Buffer,
  closest: ColumnChoice<Field>,
  options: TableOptions<Field>,
): string {
  if (start.toString().trim() === '') return 'The file is empty.';
  if (start.includes(0)) return NOT_TEXT;
  return `The file has no header row with a column named ${missingColumn(closest, options)}.`;
}
