import { FhirError } from '../../../fhir/errors.ts';
import { UnreadableError } from '../../../formats/index.ts';
import { MAX_DOCUMENT_BYTES, MEGABYTE, tooManyBytes } from '../../../formats/limits.ts';
import { peek, type Blocks } from '../../../formats/table/blocks.ts';
import { openTable } from '../../../formats/table/open.ts';
import { TableError } from '../../../formats/table/types.ts';
import { decodeText } from '../../../formats/decode.ts';
import type { Item } from '../item.ts';
import { tableOptions } from './columns.ts';
import { explain, type Context } from './context.ts';
import { chunksOf, fileProblem, STANDARD_INPUT, type Input } from './files.ts';
import { chooseFormat, COMPRESSED, mediaTypeOf, OPENING_BYTES } from './format.ts';
import { readRows } from './rows.ts';

/** As many as there can be parser threads. */
const FILES_AHEAD = 4;
/** JSON that is not in lines is parsed whole. */
const MAX_JSON_BYTES = 256 * MEGABYTE;

/** The items of every input, in order. A few files are started ahead, to keep the parsers busy. */
export async function* readInputs(
  inputs: readonly Input[],
  context: Context,
): AsyncGenerator<Item[]> {
  const started: { first: Promise<IteratorResult<Item[]>>; rest: AsyncGenerator<Item[]> }[] = [];
  const waiting = inputs.values();
  for (;;) {
    while (started.length < FILES_AHEAD) {
      const { value: input } = waiting.next();
      if (!input) break;
      const rest = readInput(input, context);
      started.push({ first: rest.next(), rest });
    }
    const current = started.shift();
    if (!current) return;
    const first = await current.first;
    if (!first.done) yield first.value;
    yield* current.rest;
  }
}

/** Whatever is wrong with the file comes out as its last item. */
async function* readInput(input: Input, context: Context): AsyncGenerator<Item[]> {
  const { path, problem } = input;
  const file = path === STANDARD_INPUT ? 'stdin' : path;
  if (problem) return yield [{ file, problem }];
  const chunks = chunksOf(input);
  const source = COMPRESSED.test(path) ? await inflate(chunks) : chunks;
  try {
    yield* readContent(file, source, context);
  } catch (error) {
    yield [{ file, problem: problemOf(error) }];
  } finally {
    await chunks.return();
  }
}

async function* readContent(
  file: string,
  chunks: AsyncIterable<Buffer>,
  context: Context,
): AsyncGenerator<Item[]> {
  const { options } = context;
  const { start, blocks } = await peek(chunks, isEnoughToJudge);
  const opening = new TextDecoder(options.encoding).decode(start.subarray(0, OPENING_BYTES));
  const format = chooseFormat(file, opening, options);
  if (format === 'document') return yield [await readDocument(file, blocks, context)];
  if (format === 'json') {
    const { jsonTable } = await import('./json.ts');
    const json = decodeText(await readWhole(blocks, MAX_JSON_BYTES), options.encoding);
    return yield* readRows(file, jsonTable(json, tableOptions(options)), context);
  }
  const table = await openTable(blocks, {
    ...tableOptions(options),
    // A CSV name on JSON lines is a slip that the first character shows.
    format: format === 'jsonl' ? format : undefined,
    encoding: options.encoding,
  });
  yield* readRows(file, table, context);
}

/** A program that feeds JSON lines may wait for each answer, so the first line is enough. */
function isEnoughToJudge(start: Buffer): boolean {
  return start.length >= OPENING_BYTES || /^\{.*\}\r?\n/.test(start.toString('latin1'));
}

async function readDocument(
  file: string,
  blocks: Blocks,
  { options, reader }: Context,
): Promise<Item> {
  const bytes = await readWhole(blocks, MAX_DOCUMENT_BYTES);
  const charset = options.encoding ? `; charset=${options.encoding}` : '';
  const text = await reader.read(bytes, `${mediaTypeOf(file) ?? ''}${charset}`, options);
  return { file, source: { text, date: options.date, kind: options.kind } };
}

async function readWhole(blocks: Blocks, limit: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const block of blocks) {
    size += block.length;
    if (size > limit) throw tooManyBytes(limit);
    parts.push(block);
  }
  return Buffer.concat(parts);
}

async function inflate(chunks: AsyncIterable<Buffer>): Promise<AsyncIterable<Buffer>> {
  const { inflated } = await import('../../../fhir/export/inflate.ts');
  return inflated(chunks) as AsyncIterable<Buffer>;
}

function problemOf(error: unknown): string {
  if (error instanceof TableError || error instanceof UnreadableError)
    return explain(error.message);
  return error instanceof FhirError
    ? 'The compressed file is damaged or cut short.'
    : fileProblem(error);
}
