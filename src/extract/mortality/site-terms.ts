import { createRequire } from 'node:module';
import type * as Csv from 'csv-parse/sync';
import { fingerprintOf, readModelFile } from '../../learn/load-model.ts';
import { ModelFileError } from '../../learn/model-file.ts';
import { isIn } from './codes.ts';
import { buildLexicon, wordsOf, type Entry, type Lexicon } from './lexicon.ts';
import type { Behaviour } from './term.ts';
import { toWhoCode } from './terms/who-codes.ts';

export interface SiteLexicon extends Lexicon {
  /** Changes whenever the term list does. */
  readonly fingerprint: string;
}

interface Row {
  readonly record: readonly string[];
  readonly info: { readonly lines: number };
}

/** Matching costs this many steps a word at worst. */
const MOST_WORDS = 30;
const DELIMITERS = ['\t', ';', '|', ','];

const BEHAVIOURS: readonly (readonly [string, Behaviour])[] = [
  ['C77-C79', 'secondary'],
  ['C00-C97', 'malignant'],
  ['D00-D09', 'inSitu'],
  ['D10-D36', 'benign'],
];

/** Adds a site's table of `term`, `code` and, if it likes, `id` and `name` to the shipped lexicon. */
export function loadSiteTerms(path: string): SiteLexicon {
  const content = readModelFile(path);
  const lines = content.split(/\r\n|\r|\n/);
  const headerLine = lines.findIndex((line) => delimiterOf(line));
  const header = lines[headerLine] ?? '';
  const delimiter = delimiterOf(header);
  if (!delimiter) {
    throw new ModelFileError(path, 'needs a header with the columns "term" and "code", in UTF-8.');
  }

  const columns = toColumns(header, delimiter);
  const codes = new Map<string, string>();
  const entries = parseRows(path, lines.join('\n'), delimiter, headerLine + 2).map(
    ({ record, info }): Entry => {
      const refuse = (problem: string): never => {
        throw new ModelFileError(path, `has ${problem} on line ${info.lines}.`);
      };
      const cell = (column: string): string => record[columns.indexOf(column)] ?? '';
      const wording = cell('term');
      const words = wordsOf(wording);
      if (!/[a-z]/.test(words.join(''))) refuse('no term');
      if (words.length > MOST_WORDS) refuse(`a term of more than ${MOST_WORDS} words`);
      const code =
        toWhoCode(cell('code')) ??
        refuse(`"${cell('code')}", which is not a full WHO ICD-10 code from C00 to D48,`);
      const earlier = codes.get(words.join(' ')) ?? code;
      if (earlier !== code) refuse(`"${wording}" as both ${earlier} and ${code}`);
      codes.set(words.join(' '), code);
      return toEntry(wording, code, cell('id') || code, cell('name') || wording);
    },
  );
  if (entries.length === 0) throw new ModelFileError(path, 'has no terms below its header.');
  return { ...buildLexicon(entries), fingerprint: fingerprintOf(content) };
}

function toColumns(line: string, delimiter: string): string[] {
  return line.split(delimiter).map((cell) => cell.replaceAll('"', '').trim().toLowerCase());
}

function delimiterOf(line: string): string | undefined {
  return DELIMITERS.find((delimiter) => {
    const columns = toColumns(line, delimiter);
    return columns.includes('term') && columns.includes('code');
  });
}

function parseRows(path: string, content: string, delimiter: string, firstLine: number): Row[] {
  // Loaded here, so that only a site with its own list waits for it.
  const { parse } = createRequire(import.meta.url)('csv-parse/sync') as typeof Csv;
  try {
    return parse(content, {
      delimiter,
      from_line: firstLine,
      bom: true,
      info: true,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
    }) as unknown as Row[];
  } catch (cause) {
    throw new ModelFileError(path, `is not a table: ${(cause as Error).message}`, { cause });
  }
}

function toEntry(wording: string, code: string, id: string, name: string): Entry {
  const behaviour = BEHAVIOURS.find(([range]) => isIn(code, range))?.[1] ?? 'uncertain';
  // A secondary site is never the underlying cause, and a term with no site takes the one beside it.
  if (behaviour === 'secondary' || code === 'C80.9') {
    return [
      wording,
      { kind: 'morphology', id, name, behaviour, tissue: 'any', code: 'C80.9', general: true },
    ];
  }
  return [wording, { kind: 'morphology', id, name, behaviour, tissue: 'fixed', code }];
}
