import { peek, readBlocks } from './blocks.ts';
import { readJsonl } from './jsonl.ts';
import type { Table, TableOptions, TableSource } from './types.ts';

const JSONL_PATH = /\.(?:jsonl|ndjson)$/i;
const FORMAT_SEARCH_BYTES = 1024;

/** Throws `TableError` when the file has no usable header. A bad row is reported in its place. */
export async function openTable<Field extends string>(
  source: TableSource,
  options: TableOptions<Field>,
): Promise<Table<Field>> {
  const { start, blocks } = await peek(
    readBlocks(source, options.encoding),
    (bytes) => bytes.length >= FORMAT_SEARCH_BYTES || firstCharacter(bytes) !== undefined,
  );
  const isJsonl =
    firstCharacter(start) === '{' || (typeof source === 'string' && JSONL_PATH.test(source));
  const format = options.format ?? (isJsonl ? 'jsonl' : 'csv');
  if (format === 'jsonl') return { batches: readJsonl(blocks, options) };
  const { openCsv } = await import('./csv.ts');
  return openCsv(blocks, options);
}

function firstCharacter(bytes: Buffer): string | undefined {
  return bytes.toString('utf8', 0, FORMAT_SEARCH_BYTES).trimStart()[0];
}
