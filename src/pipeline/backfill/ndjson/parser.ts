import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { modelFilesOf } from '../../../extract/models.ts';
import { packageFile } from '../../../package/files.ts';
import { giveWay, inGroups, mapAhead } from '../flow.ts';
import type { Run } from '../run.ts';
import { parseBlock, type Block } from './block.ts';
import { piecesOf } from './lines.ts';
import type { BlockTask, ThreadSetup } from './thread.ts';

/** The built file, since the package ships no source. */
const THREAD_FILE = packageFile('dist/threads/backfill.js');
const BLOCK_BYTES = 2 * 1024 * 1024;
/** A smaller export is read sooner than a thread starts. */
const BYTES_BEFORE_THREADS = 16 * 1024 * 1024;
/** The one thread that stores can keep up with no more. */
const MAX_THREADS = 2;
/** Enough to keep the threads busy while this one stores and waits for the disk. */
const BLOCKS_AHEAD = 16;

/** Turns the files of one export into blocks, in order, on other threads once that pays. */
export class Parser {
  /** Set while most documents turn out to be new, so that a rerun reads none in vain. */
  readsAhead = true;
  readonly #run: Run;
  readonly #threads: number;
  #bytes: number;
  #isClosed = false;
  #pool?: Promise<Piscina<BlockTask, Block>>;

  /** An export that is known to be large has threads from its first line. */
  constructor(run: Run, knownBytes = 0) {
    this.#run = run;
    this.#threads = threadsFor(run);
    this.#bytes = knownBytes < BYTES_BEFORE_THREADS ? 0 : knownBytes;
  }

  /** What came before a file broke off is given before the failure. */
  blocksOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Block> {
    const tasks = inGroups(piecesOf(chunks), BLOCK_BYTES, ({ length }) => length);
    return mapAhead(tasks, BLOCKS_AHEAD, (pieces) => this.#parse(pieces));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#pool)?.destroy();
  }

  async #parse(pieces: readonly Buffer[]): Promise<Block> {
    // A file that was opened ahead must not start threads that nobody would end.
    if (this.#isClosed) throw new Error('The run has ended.');
    const baseUrl = this.#run.fhir?.baseUrl;
    this.#bytes += pieces.reduce((sum, { length }) => sum + length, 0);
    if (this.#threads === 0 || this.#bytes < BYTES_BEFORE_THREADS) {
      return parseBlock(pieces, baseUrl, async (arrivals) => {
        await giveWay();
        return arrivals;
      });
    }
    this.#pool ??= startThreads(this.#threads, {
      baseUrl,
      modelFiles: modelFilesOf(this.#run.gleaner.settings),
    });
    const task = { pieces, read: this.readsAhead };
    // A small Buffer shares its memory with others, and must be copied.
    const owned = pieces.filter(({ length, buffer }) => length === buffer.byteLength);
    const transferList = owned.map(({ buffer }) => buffer as ArrayBuffer);
    // @ts-expect-error Piscina infers this list's type from the wrong overload of postMessage.
    return (await this.#pool).run(task, { transferList });
  }
}

/** In a server, the hooks keep a core to themselves. On a single core, threads only cost. */
function threadsFor({ record }: Run): number {
  const cores = availableParallelism();
  return Math.min(MAX_THREADS, record.trigger === 'schedule' || cores === 1 ? cores - 1 : cores);
}

async function startThreads(
  threads: number,
  workerData: ThreadSetup,
): Promise<Piscina<BlockTask, Block>> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina<BlockTask, Block>({
    filename: THREAD_FILE,
    workerData,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BLOCKS_AHEAD,
    atomics: 'disabled',
    recordTiming: false,
    // V8 collects sooner under limits. These still hold the longest line allowed.
    resourceLimits: { maxOldGenerationSizeMb: 768, maxYoungGenerationSizeMb: 48 },
  });
  // A task that fails says so itself.
  return pool.on('error', () => {});
}
