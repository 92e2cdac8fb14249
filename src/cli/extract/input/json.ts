import { createRowReader } from '../../../formats/table/jsonl.ts';
import { TableError, type Table, type TableOptions } from '../../../formats/table/types.ts';

const ROWS_AT_A_TIME = 500;
/** A string, or a character that gives JSON its structure or its lines. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},\n]/g;

/** One JSON object, or a list of them, as rows. */
export function jsonTable<Field extends string>(
  json: string,
  options: TableOptions<Field>,
): Table<Field> {
  const value = parse(json);
  const values: unknown[] = Array.isArray(value) ? value : [value];
  const lines = Array.isArray(value) ? linesOfElements(json) : [1];
  const toRow = createRowReader(options);
  const rows = values.map((each, index) => toRow(asObject(each), lines[index] ?? 1));

  async function* batches(): AsyncGenerator<typeof rows> {
    while (rows.length > 0) yield rows.splice(0, ROWS_AT_A_TIME);
  }
  return { batches: batches() };
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    // The parser's own message quotes the text.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && ` at line ${json.slice(0, Number(position)).split('\n').length}`;
    throw new TableError(`The file is not valid JSON${line ?? ''}.`);
  }
}

function asObject(value: unknown): Record<string, unknown> | undefined {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? (value as Record<string, unknown>) : undefined;
}

/** The line on which each element of a valid JSON list starts. */
function linesOfElements(json: string): number[] {
  const lines: number[] = [];
  let line = 1;
  let depth = 0;
  let isAwaited = false;
  for (const [token] of json.matchAll(TOKEN)) {
    if (token === '\n') {
      line += 1;
      continue;
    }
    if (isAwaited) lines.push(line);
    if (token === '[' || token === '{') depth += 1;
    if (token === ']' || token === '}') depth -= 1;
    isAwaited = depth === 1 && (token === '[' || token === ',');
  }
  return lines;
}
