import { createReadStream } from 'node:fs';
import { MAX_DOCUMENT_BYTES, MEGABYTE } from '../limits.ts';
import { TableError, type TableSource } from './types.ts';

/** Room for the largest document in base64. */
export const MAX_ROW_BYTES = 2 * MAX_DOCUMENT_BYTES;
export const ROW_TOO_LONG = `A row is over the limit of ${MAX_ROW_BYTES / MEGABYTE} MB.`;
export const NOT_UTF8 = 'The row is not valid UTF-8 text. Save the file as UTF-8.';
export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

const READ_BYTES = 256 * 1024;

export type Blocks = AsyncGenerator<Buffer, void>;

/** The source as UTF-8, in blocks that each end where a line does. */
export async function* readBlocks(source: TableSource, encoding: string | undefined): Blocks {
  const chunks = typeof source === 'string' ? readFileChunks(source) : source;
  let partial: Uint8Array[] = [];
  let partialBytes = 0;
  for await (const chunk of encoding ? toUtf8(chunks, encoding) : chunks) {
    const end = endOfLastLine(chunk);
    // Taken first, since the reader of a whole chunk may hand its memory to another thread.
    const rest = end < chunk.length ? chunk.subarray(end) : undefined;
    if (end > 0) {
      const lines = Buffer.from(chunk.buffer, chunk.byteOffset, end);
      yield partialBytes === 0 ? lines : Buffer.concat([...partial, lines]);
      partial = [];
      partialBytes = 0;
    }
    if (!rest) continue;
    partial.push(rest);
    partialBytes += rest.length;
    if (partialBytes > MAX_ROW_BYTES) throw new TableError(ROW_TOO_LONG);
  }
  if (partialBytes > 0) yield Buffer.concat(partial);
}

export async function* readFileChunks(path: string): Blocks {
  yield* createReadStream(path, { highWaterMark: READ_BYTES });
}

/** Reads until the start is enough to judge by, and gives it beside the whole, unconsumed. */
export async function peek(
  blocks: AsyncIterable<Buffer>,
  isEnough: (start: Buffer) => boolean,
): Promise<{ start: Buffer; blocks: Blocks }> {
  const rest = blocks[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  do {
    const next = await rest.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  } while (!isEnough(start));

  async function* whole(): Blocks {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { start, blocks: whole() };
}

/** A carriage return at the very end may be half of a line ending, so it waits for the next chunk. */
function endOfLastLine(chunk: Uint8Array): number {
  const lineFeed = chunk.lastIndexOf(LINE_FEED);
  return 1 + (lineFeed >= 0 ? lineFeed : chunk.subarray(0, -1).lastIndexOf(CARRIAGE_RETURN));
}

async function* toUtf8(chunks: Exclude<TableSource, string>, encoding: string): Blocks {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    yield Buffer.from(decoder.decode());
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new TableError(`The file is not valid ${encoding.toUpperCase()} text.`);
  }
}
