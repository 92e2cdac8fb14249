import type { SourceText } from '../../../extract/findings.ts';
import { chooseColumns } from '../../../formats/table/columns.ts';
import type { BadRow, Row, Table } from '../../../formats/table/types.ts';
import { TableError } from '../../../formats/table/types.ts';
import { columnsOf, toCertificate } from '../../../pipeline/certificate-rows.ts';
import {
  AmbiguousDateError,
  createOrderFinder,
  readDate,
  readKind,
  RowError,
} from '../../../pipeline/row-cells.ts';
import type { ExtractOptions } from '../command.ts';
import type { Item, Sheet } from '../item.ts';
import { warn } from '../../terminal/streams.ts';
import { headerProblem, holdsCertificates, NOTE_COLUMNS, type Field } from './columns.ts';
import { explain, type Context } from './context.ts';

/** One item for each row, in order, but none for a FHIR resource that is no document. */
export async function* readRows(
  file: string,
  table: Table<Field>,
  context: Context,
): AsyncGenerator<Item[]> {
  const sheet = sheetOf(file, table, context.options);
  const orderOf = createOrderFinder();
  for await (const rows of table.batches) {
    const options = { ...context.options, dateOrder: context.options.dateOrder ?? orderOf(rows) };
    const items: Item[] = [];
    for (const row of rows) {
      if (row.problem === undefined && row.fields.resourceType !== undefined) {
        const { readResource } = await import('./fhir.ts');
        for (const item of await readResource(row.cells, { file, line: row.line }, context)) {
          items.push(item);
        }
      } else {
        items.push(toItem(file, sheet, row, options));
      }
    }
    yield items;
  }
}

function sheetOf(file: string, table: Table<Field>, options: ExtractOptions): Sheet | undefined {
  const { header, dialect, choice } = table;
  if (!header || !choice) return undefined;
  const problem = headerProblem(choice, options);
  if (problem) throw new TableError(problem);
  const sheet = { header, dialect, holdsCertificates: holdsCertificates(choice) };
  if (sheet.holdsCertificates && process.stderr.isTTY) {
    const list = (field: Field): string => columnsOf(choice, field).join(', ') || 'no column';
    warn(`${file}: Reading Part I from ${list('partI')}, and Part II from ${list('partII')}.`);
  }
  return sheet;
}

function toItem(
  file: string,
  sheet: Sheet | undefined,
  row: Row<Field> | BadRow,
  options: ExtractOptions,
): Item {
  const { line, cells } = row;
  if (row.problem !== undefined) {
    const problem = explain(row.problem);
    return { file, line, sheet, cells, id: cells && idAmong(cells, options), problem };
  }
  const id = row.fields.id === '' && sheet ? undefined : row.fields.id;
  const isCertificate = holdsCertificates(row.choice);
  const textColumn = isCertificate ? undefined : columnsOf(row.choice, 'text')[0];
  try {
    // JSON.parse has already rounded it, perhaps to another document's id.
    if (typeof id === 'number' && Math.abs(id) > Number.MAX_SAFE_INTEGER) {
      return { file, line, problem: 'The id is too long for a number. Put it in quotes.' };
    }
    const source = isCertificate ? certificateOf(row, options) : documentOf(row, sheet, options);
    const isVerbatim = !isCertificate || source.text === row.fields.partI;
    return { file, line, sheet, cells, textColumn, id, source, isVerbatim };
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    const hint = error instanceof AmbiguousDateError ? ' Or add --date-order mdy or dmy.' : '';
    return { file, line, sheet, cells, textColumn, id, problem: error.message + hint };
  }
}

function certificateOf(row: Row<Field>, options: ExtractOptions): SourceText {
  const certificate = toCertificate(row, options);
  if (certificate.problem !== undefined) throw new RowError(certificate.problem);
  const { text, date = options.date } = certificate;
  return { text, date, kind: 'death-certificate' };
}

function documentOf(
  { fields }: Row<Field>,
  sheet: Sheet | undefined,
  options: ExtractOptions,
): SourceText {
  const { text } = fields;
  const kind = readKind(fields.kind) ?? options.kind;
  // An empty cell is text that is missing, as is null in JSON. A certificate needs an answer.
  const needsWords = sheet !== undefined || kind === 'death-certificate';
  if (typeof text !== 'string' || (needsWords && text.trim() === '')) {
    throw new RowError('The row has no text.');
  }
  return { text, kind, date: readDate(fields.date, options.dateOrder) ?? options.date };
}

function idAmong(cells: Readonly<Record<string, unknown>>, { idColumn }: ExtractOptions): unknown {
  const columns = { id: idColumn ? [idColumn] : NOTE_COLUMNS.id };
  const [name] = columnsOf(chooseColumns(Object.keys(cells), { columns }), 'id');
  return name === undefined ? undefined : cells[name];
}
