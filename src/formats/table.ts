// Rows of CSV, TSV and JSONL files as people save them, and CSV that is safe in a spreadsheet.
import { openTable } from './table/open.ts';
import type { BadRow, Row, TableOptions, TableSource } from './table/types.ts';

export { chooseColumns, columnKey } from './table/columns.ts';
export { formatCsv, type Cell } from './table/format-csv.ts';
export { TableError } from './table/types.ts';
export type {
  BadRow,
  ColumnChoice,
  CsvDialect,
  Row,
  Table,
  TableOptions,
  TableSource,
} from './table/types.ts';
export { openTable };

/**
 * @example
 * const columns = { mrn: ['mrn', 'medical record number'], note: ['note'] };
 * for await (const row of readTable(path, { columns, required: ['mrn'] })) {
 *   if (row.problem !== undefined) report(row.line, row.problem);
 *   else use(row.fields.mrn);
 * }
 */
export async function* readTable<Field extends string>(
  source: TableSource,
  options: TableOptions<Field>,
): AsyncGenerator<Row<Field> | BadRow> {
  const { batches } = await openTable(source, options);
  for await (const rows of batches) yield* rows;
}
