import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { patientIdOf } from '../../../fhir/references.ts';
import { columnKey, readTable, TableError } from '../../../formats/table.ts';
import { SettingsError } from '../../../runtime/settings.ts';

const ID_COLUMNS = [
  'patient id',
  'patient fhir id',
  'fhir patient id',
  'fhir id',
  'patient ids',
  'patient reference',
  'patient',
  'patients',
  'subject',
  'reference',
  'id',
  'ids',
];
const OPTIONS = { columns: { id: ID_COLUMNS }, required: ['id'] } as const;
const OTHER_NUMBERS = ['mrn', 'mrns', 'medical record number', 'patient mrn'].map(columnKey);
const LINE_BREAK = /\r\n|[\r\n]/;
const EMPTY_CELLS = /^[\s,;|]+|[\s,;|]+$/g;
const QUOTED = /^(["'])(.*)\1$/;

interface Entry {
  readonly line: number;
  readonly value?: unknown;
  readonly problem?: string;
}

/** The distinct patient ids in a table with a column for them, or in a list of one a line. */
export async function readRosterFile(
  path: string,
  baseUrl: string,
  onProblem: (where: string, message: string) => void,
): Promise<string[]> {
  const ids = new Set<string>();
  const problems: Required<Omit<Entry, 'value'>>[] = [];
  for (const { line, value, problem } of await readEntries(path)) {
    const id = problem === undefined ? toPatientId(value, baseUrl) : undefined;
    if (id) ids.add(id);
    else problems.push({ line, problem: problem ?? 'The line holds no FHIR id of a patient.' });
  }
  if (ids.size === 0)
    throw unusable(
      path,
      'It holds no patient ids. Put one on each line, or head a column "patient id".',
    );
  for (const { line, problem } of problems) onProblem(`${basename(path)}:${line}`, problem);
  return [...ids];
}

async function readEntries(path: string): Promise<Entry[]> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw unusable(
      path,
      code === 'ENOENT' ? 'There is no such file.' : `It cannot be read (${code}).`,
    );
  });
  const entries: Entry[] = [];
  try {
    for await (const row of readTable([bytes], OPTIONS)) {
      entries.push(row.problem === undefined ? { line: row.line, value: row.fields.id } : row);
    }
    return entries;
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    const list = bytes.includes(0) ? undefined : readList(bytes.toString());
    if (list) return list;
    throw unusable(path, error.message);
  }
}

/** Gives nothing for what is a table after all, or a list of other numbers. */
function readList(text: string): Entry[] | undefined {
  const lines = text
    .split(LINE_BREAK)
    .map((cells, index) => ({
      line: index + 1,
      value: cells.replace(EMPTY_CELLS, '').replace(QUOTED, '$2'),
    }))
    .filter(({ value }) => value !== '' && !value.startsWith('#'));
  // A title has spaces, and an id has none.
  const list = lines.slice(
    Math.max(
      0,
      lines.findIndex(({ value }) => !/\s/.test(value)),
    ),
  );
  const isTable = list.filter(({ value }) => /[,;|\t]/.test(value)).length * 2 > list.length;
  const isOfOthers = lines.some(({ value }) => OTHER_NUMBERS.includes(columnKey(value)));
  return isTable || isOfOthers ? undefined : list;
}

function toPatientId(value: unknown, baseUrl: string): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const typed = String(value).trim();
  const reference = typed.includes('/')
    ? typed.replace(/^patient\//i, 'Patient/')
    : `Patient/${typed}`;
  return patientIdOf({ reference }, baseUrl);
}

function unusable(path: string, cause: string): SettingsError {
  return new SettingsError(`Cannot use the roster ${path}. ${cause}`);
}
