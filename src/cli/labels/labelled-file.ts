import type { SourceText } from '../../extract/findings.ts';
import { columnKey, openTable, TableError, type Row } from '../../formats/table.ts';
import { RowError } from '../../pipeline/row-cells.ts';
import { headingsOf, keyNamed, readLabel, SCORED_KEYS } from './keys.ts';
import type { ScoredKey } from './keys.ts';
import { readSource } from './source.ts';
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

const COLUMNS = {
  id: ['id'],
  text: ['text', 'sentence'],
  date: ['date'],
  kind: ['kind'],
  expect: ['expect'],
  label: ['label', 'class'],
  ...(Object.fromEntries(SCORED_KEYS.map((key) => [key, headingsOf(key)])) as Record<
    ScoredKey,
    string[]
  >),
};
type Field = keyof typeof COLUMNS;

const KNOWN_HEADINGS = new Set(Object.values(COLUMNS).flat().map(columnKey));

export async function readLabelledFiles(files: readonly string[]): Promise<LabelledSet> {
  const set: LabelledSet = { documents: [], problems: [], ignored: new Set(), emptyCells: 0 };
  for (const file of files) {
    try {
      await addFile(set, file);
    } catch (error) {
      set.problems.push(`${file}: ${explain(error)}`);
    }
  }
  return set;
}

function explain(error: unknown): string {
  if (error instanceof TableError) return error.message;
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return code === 'ENOENT' ? 'The file does not exist.' : `The file cannot be read (${code}).`;
}

async function addFile(set: LabelledSet, file: string): Promise<void> {
  const { header = [], batches } = await openTable(file, { columns: COLUMNS, required: ['text'] });
  for (const heading of header) {
    if (!KNOWN_HEADINGS.has(columnKey(heading))) set.ignored.add(heading);
  }
  for await (const rows of batches) {
    for (const row of rows) {
      const problem = row.problem === undefined ? addRow(set, file, row) : row.problem;
      if (problem) set.problems.push(`${file}:${row.line}: ${problem}`);
    }
  }
}

/** Gives what is wrong with the row, if anything. */
function addRow(set: LabelledSet, file: string, { line, fields }: Row<Field>): string | undefined {
  const labels = fields.expect ?? Object.fromEntries(SCORED_KEYS.map((key) => [key, fields[key]]));
  if (typeof labels !== 'object' || Array.isArray(labels)) return '"expect" is not an object.';
  try {
    const expect = readLabels(set, labels);
    const source = readSource(fields);
    const isCertificate = typeof expect.cancerDeath === 'boolean' || expect.causeCode;
    const kind = source.kind ?? (isCertificate ? 'death-certificate' : undefined);
    const id =
      typeof fields.id === 'string' || typeof fields.id === 'number' ? `${fields.id}` : file;
    set.documents.push({ ...source, kind, file, line, id, expect, label: fields.label });
    return undefined;
  } catch (error) {
    if (error instanceof RowError) return error.message;
    throw error;
  }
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
