import { isUtf8 } from 'node:buffer';
import { MAX_NESTING } from '../limits.ts';
import { CARRIAGE_RETURN, LINE_FEED, NOT_UTF8, type Blocks } from './blocks.ts';
import { chooseColumns, missingColumn, pickFields } from './columns.ts';
import type { BadRow, ColumnChoice, Row, TableOptions } from './types.ts';

const MAX_LAYOUTS = 256;

interface Layout<Field extends string> {
  readonly names: readonly string[];
  readonly choice: ColumnChoice<Field>;
  readonly missing: string | undefined;
}

export async function* readJsonl<Field extends string>(
  blocks: Blocks | readonly Buffer[],
  options: TableOptions<Field>,
): AsyncGenerator<(Row<Field> | BadRow)[]> {
  const toRow = createRowReader(options);
  let line = 0;
  for await (const block of blocks) {
    const rows: (Row<Field> | BadRow)[] = [];
    const allValid = isUtf8(block);
    const lineEnd = block.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN;
    for (let start = 0, end = 0; start < block.length; start = end + 1) {
      end = block.indexOf(lineEnd, start);
      if (end < 0) end = block.length;
      line += 1;
      // Decoded line by line, so that one wide character slows no other line's search.
      const json = block.toString('utf8', start, end).trim();
      if (json === '') continue;
      const cells = parseObject(json);
      // UTF-16 passes for UTF-8 that is full of NUL bytes.
      const isValid = cells ? allValid || isUtf8(block.subarray(start, end)) : !json.includes('\0');
      rows.push(isValid ? toRow(cells, line) : { line, problem: NOT_UTF8 });
    }
    yield rows;
  }
}

/** Turns parsed JSON into rows. */
export function createRowReader<Field extends string>(
  options: TableOptions<Field>,
): (cells: Record<string, unknown> | undefined, line: number) => Row<Field> | BadRow {
  // Lines mostly share a few sets of keys, so each set is matched to the fields once.
  const layouts = new Map<string, Layout<Field>>();
  let layout: Layout<Field> | undefined;

  function layoutOf(names: readonly string[]): Layout<Field> {
    if (layouts.size === MAX_LAYOUTS) layouts.clear();
    return layouts.getOrInsertComputed(names.join('\0'), () => {
      const choice = chooseColumns(names, options);
      return { names, choice, missing: missingColumn(choice, options) };
    });
  }

  return (cells, line) => {
    if (!cells) return { line, problem: 'The line is not a valid JSON object.' };
    if (isTooDeep(cells, 1)) {
      return { line, problem: `The line has over ${MAX_NESTING} levels of nesting.` };
    }
    if (!layout || !hasKeys(cells, layout.names)) layout = layoutOf(Object.keys(cells));
    const { choice, missing } = layout;
    if (missing) return { line, cells, problem: `The line has no ${missing}.` };
    return { line, cells, choice, fields: pickFields(cells, choice) };
  };
}

function hasKeys(cells: object, names: readonly string[]): boolean {
  let count = 0;
  for (const key in cells) if (key !== names[count++]) return false;
  return count === names.length;
}

/** Parsing has no limit of its own, but printing the value again would overflow the stack. */
function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth > MAX_NESTING) return true;
  if (Array.isArray(value)) return value.some((each) => isTooDeep(each, depth + 1));
  // Seven times as fast as `Object.values`.
  for (const key in value) if (isTooDeep(value[key as keyof object], depth + 1)) return true;
  return false;
}

function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    return json.startsWith('{') ? (JSON.parse(json) as Record<string, unknown>) : undefined;
  } catch {
    // The parser's own message quotes the text.
    return undefined;
  }
}
