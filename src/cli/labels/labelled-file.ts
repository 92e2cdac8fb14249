import type { SourceText } from '../../extract/findings.ts';
import { openTable, TableError, type BadRow, type Row } from '../../formats/table.ts';
import { columnProblem } from '../../pipeline/certificate-rows.ts';
import { createOrderFinder, RowError, type DateOrder } from '../../pipeline/row-cells.ts';
import { holdsCertificates } from '../extract/input/columns.ts';
import { LABELLED_TABLE, type Field } from './columns.ts';
import { keyNamed, readLabel, SCORED_KEYS, type ScoredKey } from './keys.ts';
import { readCertificate, readSource } from './source.ts';
import type { Expected } from './spellings.ts';

export interface LabelledDocument extends SourceText {
  readonly file: string;
  readonly line: number;
  readonly id: string;
  /** A key that is left out is not scored. */
  readonly expect: Partial<Record<ScoredKey, Expected>>;
  /** A training sentence's class, as typed. */
  readonly label?: unknown;
}

export interface LabelledSet {
  readonly documents: LabelledDocument[];
  /** Files and rows that could not be read, each with its place. */
  readonly problems: string[];
  /** Columns and expected keys that name nothing that can be scored. */
  readonly ignored: Set<string>;
  emptyCells: number;
}

export async function readLabelledFiles(files: readonly string[]): Promise<LabelledSet> {
  const set: LabelledSet = { documents: [], problems: [], ignored: new Set(), emptyCells: 0 };
  for (const file of files) {
    try {
      await addFile(set, file);
    } catch (error) {
      set.problems.push(`${file}: ${explain(file, error)}`);
    }
  }
  return set;
}

function explain(file: string, error: unknown): string {
  if (error instanceof TableError && /\.(?:json|gz|xlsx?)$/i.test(file)) {
    return 'Save it as CSV UTF-8, or as JSONL with one document a line.';
  }
  if (error instanceof TableError) return error.message;
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  if (code === 'EISDIR') return 'It is a folder. Name the labelled files in it.';
  return code === 'ENOENT' ? 'The file does not exist.' : `The file cannot be read (${code}).`;
}

async function addFile(set: LabelledSet, file: string): Promise<void> {
  const { header = [], choice = [], batches } = await openTable(file, LABELLED_TABLE);
  const doubt = columnProblem(choice, {});
  if (doubt) throw new TableError(doubt);
  for (const heading of header) {
    if (!choice.some(([, name]) => name === heading)) set.ignored.add(heading);
  }
  // A labelled file is held whole anyway, so its last row may settle the date of its first.
  const rows: (Row<Field> | BadRow)[] = [];
  for await (const batch of batches) for (const row of batch) rows.push(row);
  const dateOrder = createOrderFinder()(rows);
  for (const row of rows) {
    const problem = row.problem === undefined ? addRow(set, file, row, dateOrder) : row.problem;
    if (problem) set.problems.push(`${file}:${row.line}: ${problem}`);
  }
}

/** Gives what is wrong with the row, if anything. */
function addRow(
  set: LabelledSet,
  file: string,
  row: Row<Field>,
  dateOrder: DateOrder | undefined,
): string | undefined {
  const { line, fields } = row;
  const labels = fields.expect ?? Object.fromEntries(SCORED_KEYS.map((key) => [key, fields[key]]));
  if (typeof labels !== 'object' || Array.isArray(labels)) return '"expect" is not an object.';
  try {
    const expect = readLabels(set, labels);
    const source = holdsCertificates(row.choice)
      ? readCertificate(row)
      : readSource(fields, dateOrder);
    const kind = source.kind ?? (labelsDeath(expect) ? 'death-certificate' : undefined);
    const hasId = typeof fields.id === 'string' || typeof fields.id === 'number';
    const id = hasId ? String(fields.id) : file;
    set.documents.push({ ...source, kind, file, line, id, expect, label: fields.label });
    return undefined;
  } catch (error) {
    if (error instanceof RowError) return error.message;
    throw error;
  }
}

/** A registry labels other deaths with codes such as I21.9, which mean no value. */
function labelsDeath(expect: LabelledDocument['expect']): boolean {
  if (typeof expect.cancerDeath === 'boolean' || expect.causeCode) return true;
  return expect.causeCode === null && Object.keys(expect).length === 1;
}

function readLabels(set: LabelledSet, labels: object): LabelledDocument['expect'] {
  const expect: LabelledDocument['expect'] = {};
  for (const [name, raw] of Object.entries(labels)) {
    const key = keyNamed(name);
    if (!key) set.ignored.add(name);
    if (!key || raw === undefined) continue;
    const expected = readLabel(key, raw);
    if (expected === undefined) set.emptyCells += 1;
    else expect[key] = expected;
  }
  return expect;
}
