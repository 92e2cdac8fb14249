import { extname } from 'node:path';
import { columnKey } from '../../../formats/table/columns.ts';
import { findCauseColumns } from '../../../pipeline/certificate-columns.ts';
import type { ExtractOptions, InputFormat } from '../command.ts';
import { NOTE_COLUMNS } from './columns.ts';

export const COMPRESSED = /\.gz$/i;
/** Enough of a file to tell its format by. */
export const OPENING_BYTES = 16 * 1024;

const TABLES: Readonly<Record<string, InputFormat>> = {
  '.csv': 'csv',
  '.tsv': 'csv',
  '.psv': 'csv',
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
};
const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.xhtml': 'text/html',
  '.xml': 'application/xml',
  '.rtf': 'application/rtf',
  '.pdf': 'application/pdf',
  '.docx': 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
};

/** A title and empty rows may stand above a header. */
const OPENING_LINES = 6;
const MAX_HEADINGS = 500;
const MAX_HEADING_LENGTH = 100;
const STARTS_AS_JSON = /^(?:\[\s*)?\{\s*"/;
const JSON_LIST = /^\s*\[\s*\{/;
const JSON_LINE = /^\{ *"/;
const NOTE_HEADINGS = new Set(Object.values(NOTE_COLUMNS).flat().map(columnKey));
const TEXT_HEADINGS = new Set(NOTE_COLUMNS.text.map(columnKey));

export function formatByName(path: string): InputFormat | undefined {
  return TABLES[extensionOf(path)];
}

export function mediaTypeOf(path: string): string | undefined {
  return MEDIA_TYPES[extensionOf(path)];
}

export function chooseFormat(path: string, opening: string, options: ExtractOptions): InputFormat {
  const named = formatByName(path);
  if (named === 'jsonl' && JSON_LIST.test(opening)) return options.input ?? 'json';
  return options.input ?? named ?? formatByContent(path, opening, options);
}

/** A table that was read as one note would mix its patients, so a header row is looked for. */
function formatByContent(path: string, opening: string, options: ExtractOptions): InputFormat {
  if (mediaTypeOf(path)) return 'document';
  const start = opening.trimStart();
  const lines = start.split(/[\r\n]+/, OPENING_LINES);
  if (!start.startsWith('[') && lines.some((line) => JSON_LINE.test(line))) return 'jsonl';
  if (STARTS_AS_JSON.test(start) || extensionOf(path) === '.json') return 'json';
  const named = [options.textColumn, options.part1?.[0]].flatMap((name) => name ?? []);
  return lines.some((line) => isHeader(line, named.map(columnKey))) ? 'csv' : 'document';
}

function isHeader(line: string, named: readonly string[]): boolean {
  const cells = line.split(/[,;\t|]/);
  if (cells.length < 2 && named.length === 0) return false;
  const keys = cells.map(columnKey);
  if (keys.some((key) => named.includes(key))) return true;
  // "Note:<tab>Date:" opens a form, not a table.
  const areHeadings = cells.every(
    (cell) => cell.length < MAX_HEADING_LENGTH && !cell.includes(':'),
  );
  if (cells.length < 2 || cells.length > MAX_HEADINGS || !areHeadings) return false;
  const causes = findCauseColumns(cells).filter(([field]) => field !== 'unplaced').length;
  const known =
    causes + keys.filter((key) => NOTE_HEADINGS.has(key) || /(?:id|mrn)$/.test(key)).length;
  const hasText = causes > 0 || keys.some((key) => TEXT_HEADINGS.has(key));
  return keys.includes('text') || (hasText && known >= 2);
}

function extensionOf(path: string): string {
  return extname(path.replace(COMPRESSED, '')).toLowerCase();
}
