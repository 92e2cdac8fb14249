import {
  LINE_FEED,
  MAX_ROW_BYTES,
  readBlocks,
  type Blocks,
} from '../../../formats/table/blocks.ts';
import { readJsonl } from '../../../formats/table/jsonl.ts';
import type { Table } from '../../../formats/table/types.ts';

/** The `resourceType` of the line that stands in for one over the limit. No resource has it. */
export const TOO_LONG = '(too long)';
const STAND_IN = Buffer.from(JSON.stringify({ resourceType: TOO_LONG }));

/** A file in pieces that each end where a line does. */
export function piecesOf(chunks: AsyncIterable<Uint8Array>): Blocks {
  return readBlocks(withoutLongLines(chunks), undefined);
}

export function rowsOf(pieces: Blocks | readonly Buffer[]): Table<never>['batches'] {
  return readJsonl(pieces, { columns: {}, required: [] });
}

/** One huge scan must not cost the rest of its file, which the table reader would give up on. */
async function* withoutLongLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let open: Uint8Array[] = [];
  let openBytes = 0;
  const extend = (part: Uint8Array): void => {
    openBytes += part.length;
    if (openBytes > MAX_ROW_BYTES) open = [STAND_IN];
    else open.push(part);
  };
  for await (const chunk of chunks) {
    const first = chunk.indexOf(LINE_FEED);
    extend(first < 0 ? chunk : chunk.subarray(0, first));
    if (first < 0) continue;
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    yield* open;
    yield chunk.subarray(first, end);
    open = [];
    openBytes = 0;
    extend(chunk.subarray(end));
  }
  yield* open;
}
