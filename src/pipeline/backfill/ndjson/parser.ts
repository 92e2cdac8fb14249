import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { readBlocks } from '../../../formats/table/blocks.ts';
import { packageFile } from '../../../package/files.ts';
import { modelFilesOf } from '../../../extract/models.ts';
import { giveWay } from '../flow.ts';
import type { Run } from '../run.ts';
import { parseBlock, type Block } from './block.ts';
import { withoutLongLines } from './long-lines.ts';
import type { BlockTask, ThreadSetup } from './thread.ts';

/** Node 20 runs only built JavaScript in a worker. */
const THREAD_FILE = packageFile('dist/threads/backfill.js');
const BLOCK_BYTES = 2 * 1024 * 1024;
/** A smaller export is read sooner than a thread starts. */
const BYTES_BEFORE_THREADS = 16 * 1024 * 1024;
/** The one thread that stores can keep up with no more. */
const THREADS = Math.min(2, availableParallelism() - 1);

/** Enough to keep a thread busy while this one waits for the disk. */
const BLOCKS_AHEAD = 8;

/** Turns the files of one export into blocks, in order, on other threads once that pays. */
export class Parser {
  /** Set while most documents turn out to be new, so that a rerun reads none in vain. */
  readsAhead = true;
  readonly #run: Run;
  #bytes = 0;
  #pool?: Promise<Piscina<BlockTask, string>>;

  constructor(run: Run) {
    this.#run = run;
  }

  /** What came before a file broke off is given before the failure. */
  async *blocksOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Block> {
    const coming: Promise<Block>[] = [];
    for await (const group of inGroups(chunks)) {
      const block = Array.isArray(group) ? this.#parse(group) : Promise.reject(group.error);
      // Its failure is met when its turn comes.
      block.catch(() => {});
      coming.push(block);
      if (coming.length > BLOCKS_AHEAD * THREADS) yield* coming.splice(0, 1);
    }
    yield* coming;
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #parse(pieces: readonly Buffer[]): Promise<Block> {
    const baseUrl = this.#run.fhir?.baseUrl;
    this.#bytes += pieces.reduce((sum, { length }) => sum + length, 0);
    if (THREADS === 0 || this.#bytes < BYTES_BEFORE_THREADS) {
      return parseBlock(pieces, baseUrl, async (arrival) => {
        await giveWay();
        return arrival;
      });
    }
    this.#pool ??= startThreads({ baseUrl, modelFiles: modelFilesOf(this.#run.gleaner.settings) });
    const task = { pieces, read: this.readsAhead };
    // A small Buffer shares its memory with others, and must be copied.
    const owned = pieces.filter(({ length, buffer }) => length === buffer.byteLength);
    const transferList = owned.map(({ buffer }) => buffer as ArrayBuffer);
    return JSON.parse(await (await this.#pool).run(task, { transferList })) as Block;
  }
}

/** Whole lines, about a block's worth at a time, and last the failure if there was one. */
async function* inGroups(
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Buffer[] | { error: unknown }> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const piece of readBlocks(withoutLongLines(chunks), undefined)) {
      pieces.push(piece);
      bytes += piece.length;
      if (bytes < BLOCK_BYTES) continue;
      bytes = 0;
      yield pieces.splice(0);
    }
    yield pieces;
  } catch (error) {
    yield pieces;
    yield { error };
  }
}

async function startThreads(workerData: ThreadSetup): Promise<Piscina<BlockTask, string>> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina<BlockTask, string>({
    filename: THREAD_FILE,
    workerData,
    minThreads: THREADS,
    maxThreads: THREADS,
    concurrentTasksPerWorker: BLOCKS_AHEAD + 1,
    atomics: 'disabled',
    recordTiming: false,
    // V8 collects sooner under a limit. This one still holds the longest line allowed.
    resourceLimits: { maxOldGenerationSizeMb: 768 },
  });
  // A task that fails says so itself.
  return pool.on('error', () => {});
}
