import { isUtf8 } from 'node:buffer';
import { parse, type CsvError } from 'csv-parse';
import { MAX_ROW_BYTES, NOT_UTF8, peek, ROW_TOO_LONG, type Blocks } from './blocks.ts';
import { pickFields } from './columns.ts';
import { CSV_SYNTAX, findHeader, type Header } from './csv-header.ts';
import type { BadRow, Row, Table, TableOptions } from './types.ts';

const HEADER_SEARCH_BYTES = 64 * 1024;
const LINE_BREAK = /\r\n|[\r\n]/g;
const REPLACEMENT_CHARACTER = '\ufffd';

export async function openCsv<Field extends string>(
  source: Blocks,
  options: TableOptions<Field>,
): Promise<Table<Field>> {
  const { start, blocks } = await peek(source, ({ length }) => length >= HEADER_SEARCH_BYTES);
  try {
    const header = findHeader(start.subarray(0, HEADER_SEARCH_BYTES), options);
    const byteOrderMark = start.toString('utf8', 0, 3) === '\ufeff';
    return {
      header: header.names,
      dialect: { delimiter: header.delimiter, byteOrderMark },
      choice: header.choice,
      batches: readRows(blocks, header),
    };
  } catch (error) {
    await source.return();
    throw error;
  }
}

async function* readRows<Field extends string>(
  blocks: Blocks,
  header: Header<Field>,
): AsyncGenerator<(Row<Field> | BadRow)[]> {
  let line = 1;
  let index = 0;
  let allValid = true;
  const rows: (Row<Field> | BadRow)[] = [];

  function take(cells: string[]): void {
    if (index > header.index && !isFiller(cells, header)) {
      const isGarbled = !allValid && cells.some((cell) => cell.includes(REPLACEMENT_CHARACTER));
      const row = toRow(cells, line, header);
      rows.push(isGarbled ? { line, cells: row.cells, problem: NOT_UTF8 } : row);
    }
    index += 1;
    line += cells.reduce((count, cell) => count + (cell.match(LINE_BREAK)?.length ?? 0), 1);
  }

  const { delimiter } = header;
  const parser = parse({
    ...CSV_SYNTAX,
    delimiter,
    ltrim: delimiter !== '\t',
    max_record_size: MAX_ROW_BYTES,
  });
  // Rows are taken as they are made, so that a later error cannot discard them from a buffer.
  parser.push = (cells: string[] | null) => {
    if (cells) take(cells);
    return true;
  };
  parser.on('error', () => {});

  let failure: unknown;
  try {
    for await (const block of blocks) {
      // One block late, so that a small file is one batch: the parser holds back its last row.
      if (rows.length > 0) yield rows.splice(0);
      allValid &&= isUtf8(block);
      failure = await new Promise((resolve) => parser.write(block, resolve));
      if (failure) break;
    }
  } catch (error) {
    yield rows;
    throw error;
  }
  failure ??= await new Promise((resolve) => parser.end(resolve));
  if (failure) rows.push({ line, problem: explain(failure as CsvError) });
  yield rows;
}

/** An empty row, or the header again where exports were joined. */
function isFiller(cells: readonly string[], header: Header<string>): boolean {
  const isHeader = header.cells.every((name, column) => name.trim() === cells[column]?.trim());
  return isHeader || cells.every(isBlank);
}

function toRow<Field extends string>(
  values: readonly string[],
  line: number,
  { names, choice, delimiter }: Header<Field>,
): Row<Field> | BadRow {
  // Spreadsheets leave out the empty cells at the end of a row.
  const cells = Object.fromEntries(names.map((name, column) => [name, values[column] ?? '']));
  if (values.some(hasRunOn)) {
    return { line, cells, problem: 'A quote is not closed, so the row runs on into the next.' };
  }
  if (values.slice(names.length).every(isBlank)) {
    return { line, cells, choice, fields: pickFields(cells, choice) };
  }
  const rest = { [names.at(-1) ?? '']: values.slice(names.length - 1).join(delimiter) };
  const problem = `The row has ${values.length} cells and the header has ${names.length}. Put quotes around a cell that holds the separator.`;
  return { line, cells: { ...cells, ...rest }, problem };
}

/**
 * A quote that is left open ends at the one that opens a cell of a later row, and the parser then
 * keeps both in the text.
 */
function hasRunOn(cell: string): boolean {
  return /^"[^"\r\n]*[\r\n](?:[^"]*[,;\t|\r\n])?"/.test(cell);
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

function explain({ code }: CsvError): string {
  const cause = code === 'CSV_MAX_RECORD_SIZE' ? ROW_TOO_LONG : 'A quote is not closed properly.';
  return `${cause} The rest of the file was not read.`;
}
