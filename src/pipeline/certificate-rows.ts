// A registry's batch of death certificates, as CSV or JSONL, with its columns found by name.
import { addDays, localDay, type Day } from '../clinical/calendar.ts';
import { chooseColumns } from '../formats/table/columns.ts';
import { openTable } from '../formats/table/open.ts';
import { TableError } from '../formats/table/types.ts';
import type { BadRow, ColumnChoice, Row, Table, TableSource } from '../formats/table/types.ts';
import { findCauseColumns, type CauseField } from './certificate-columns.ts';
import { cellText, createOrderFinder, readDate, RowError, type DateOrder } from './row-cells.ts';

export type CertificateField = CauseField | 'id' | 'date';

/** Column names that a person gave. Each replaces the search for that column. */
export interface CertificateOptions {
  readonly idColumn?: string;
  readonly dateColumn?: string;
  /** From the immediate cause down. A single column may hold the whole certificate. */
  readonly part1?: readonly string[];
  readonly part2?: readonly string[];
  readonly dateOrder?: DateOrder;
  readonly encoding?: string;
}

export interface CertificateRow {
  readonly line: number;
  readonly id?: string;
  /** Absent also when it is unclear: no finding depends on it, and `cells` keeps it as typed. */
  readonly date?: string;
  /** In lines "I(a) …", "I(b) …" and "II …". The findings' offsets index it. */
  readonly text: string;
  /** The registry's own columns. */
  readonly cells: Readonly<Record<string, unknown>>;
  readonly problem?: undefined;
}

export interface CertificateBatch extends Omit<Table<CertificateField>, 'batches'> {
  readonly batches: AsyncIterable<readonly (CertificateRow | BadRow)[]>;
}

const NUMBERS = ['id', 'number', 'no', 'num'];
const ID_COLUMNS = [
  'id',
  ...[
    'certificate',
    'cert',
    'death certificate',
    'state file',
    'case',
    'record',
    'registration',
  ].flatMap((noun) => NUMBERS.map((number) => `${noun} ${number}`)),
  'certificate',
  'sfn',
  'fileno',
];
const DATE_COLUMNS = ['date of death', 'death date', 'dod', 'died', 'date'];
const TEXT_COLUMNS = ['text', 'certificate text', 'literal', 'literal text'];
const LINE_LETTERS = 'abcde';

/**
 * Throws `TableError` when the columns cannot be made out. A bad row is reported in its place.
 * Pass each row's text to `extractFindings` with the kind `death-certificate`.
 */
export async function openCertificates(
  source: TableSource,
  options: CertificateOptions = {},
): Promise<CertificateBatch> {
  const table = await openTable(source, {
    columns: {
      id: [],
      date: [],
      partI: [options.part1?.[0] ?? 'cause a'],
      partII: [],
      unplaced: [],
    },
    choose: (names) => chooseCertificateColumns(names, options),
    required: ['partI'],
    encoding: options.encoding,
  });
  const problem = table.choice && columnProblem(table.choice, options);
  if (problem) throw new TableError(problem);

  async function* batches(): AsyncGenerator<(CertificateRow | BadRow)[]> {
    const orderOf = createOrderFinder();
    for await (const rows of table.batches) {
      const dateOrder = options.dateOrder ?? orderOf(rows);
      yield rows.map((row) =>
        row.problem === undefined ? toCertificate(row, { dateOrder }) : row,
      );
    }
  }
  return { ...table, batches: batches() };
}

export function chooseCertificateColumns(
  names: readonly string[],
  options: CertificateOptions,
): ColumnChoice<CertificateField> {
  const causes = chooseCauses(names, options);
  const others = names.filter((name) => !causes.some(([, cause]) => cause === name));
  const columns = {
    id: options.idColumn ? [options.idColumn] : ID_COLUMNS,
    date: options.dateColumn ? [options.dateColumn] : DATE_COLUMNS,
  };
  return [...chooseColumns(others, { columns }), ...causes];
}

/** The columns that a person named, and for a part with none named, those that look like it. */
function chooseCauses(
  names: readonly string[],
  { part1, part2 }: CertificateOptions,
): ColumnChoice<CauseField> {
  const givenI = part1?.flatMap((name) => columnsNamed(names, 'partI', [name]));
  const givenII = part2?.flatMap((name) => columnsNamed(names, 'partII', [name]));
  const given = new Set([...(givenI ?? []), ...(givenII ?? [])].map(([, name]) => name));
  const causes = findCauseColumns(names).filter(([, name]) => !given.has(name));
  const found = (field: CauseField): ColumnChoice<CauseField> =>
    causes.filter(([each]) => each === field);

  const partII = givenII ?? found('partII');
  if (givenI) return [...givenI, ...partII];
  const lines = found('partI');
  const partI = lines.length > 0 ? lines : columnsNamed(names, 'partI', TEXT_COLUMNS);
  return [...partI, ...partII, ...found('unplaced')];
}

function columnsNamed<Field extends CauseField>(
  names: readonly string[],
  field: Field,
  wanted: readonly string[],
): ColumnChoice<Field> {
  const columns = { [field]: wanted } as Record<Field, readonly string[]>;
  return chooseColumns(names, { columns });
}

/** A cause that is passed over could be the cancer, so doubt about a column stops the file. */
export function columnProblem(
  choice: ColumnChoice<string>,
  { part1 = [], part2 = [] }: CertificateOptions,
): string | undefined {
  const [unplaced] = columnsOf(choice, 'unplaced');
  if (unplaced !== undefined) {
    return `The column "${unplaced}" may hold a cause of death, but its place on the certificate is unclear. Name the columns "cause a", "cause b" and so on, and "part 2".`;
  }
  const names = choice.map(([, name]) => name);
  const missing = [...part1, ...part2].find(
    (name) => columnsNamed(names, 'partI', [name]).length === 0,
  );
  return missing && `No column is named "${missing}".`;
}

export function toCertificate(
  { line, cells, choice, fields }: Row<string>,
  { dateOrder }: CertificateOptions,
): CertificateRow | BadRow {
  // A JSON line may leave out the keys that it has no value for, but not hold one in doubt.
  const problem = columnProblem(choice, {});
  if (problem) return { line, cells, problem };
  const causes = (field: CauseField): string[] =>
    columnsOf(choice, field)
      .flatMap((name) => cells[name])
      .map(causeText);
  const text = certificateText(causes('partI'), causes('partII'));
  if (text === '') return { line, cells, problem: 'The row gives no cause of death.' };
  const id = cellText(fields.id) || undefined;
  return { line, id, date: dateIfClear(fields.date, dateOrder), text, cells };
}

export function columnsOf(choice: ColumnChoice<string>, field: string): string[] {
  return choice.filter(({ 0: each }) => each === field).map(({ 1: name }) => name);
}

/** Untrimmed, so that offsets into a certificate of one cell index that cell. */
function causeText(cell: unknown): string {
  const text = cellText(cell);
  return text !== '' && typeof cell === 'string' ? cell : text;
}

/** A lone Part I cell may hold a whole chain, with its own labels and line breaks. */
function certificateText(partI: readonly string[], partII: readonly string[]): string {
  const labelled = (label: string, cause: string): string =>
    cause && `${label} ${cause.trim().replace(/\s+/g, ' ')}`;
  const chain =
    partI.length === 1
      ? partI
      : partI.map((cause, index) => labelled(`I(${LINE_LETTERS[index] ?? 'e'})`, cause));
  return [...chain, ...partII.map((cause) => labelled('II', cause))].filter(Boolean).join('\n');
}

/** A spreadsheet's count of days. SAS and Stata count from 1960, and so fall before its 2000. */
function dayOfSerial(text: string): Day | undefined {
  if (!/^\d{5}(?:[.,]\d+)?$/.test(text)) return undefined;
  const day = addDays('1899-12-30', Number.parseInt(text));
  return day >= '2000' && day <= localDay() ? day : undefined;
}

export function dateIfClear(cell: unknown, order: DateOrder | undefined): string | undefined {
  try {
    return dayOfSerial(cellText(cell)) ?? readDate(cell, order);
  } catch (error) {
    if (error instanceof RowError) return undefined;
    throw error;
  }
}
