import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { packageFile } from '../package/files.ts';
import { tooLarge, WORKER_HEAP_MEGABYTES } from './limits.ts';
import { UnreadableError } from './unreadable.ts';
import type { ParseReply, ParseTask } from './worker.ts';

export interface TimeLimits {
  readonly parseMs: number;
  readonly ocrMs: number;
}

export interface Pools {
  parse(task: ParseTask): Promise<string>;
  close(): Promise<void>;
}

/** The built file, since the package ships no source. */
const WORKER_FILE = packageFile('dist/threads/formats.js');
const IDLE_MS = 60_000;

/** OCR has threads of its own, so that a queue of scans never holds up a typed note. */
export function createPools({ parseMs, ocrMs }: TimeLimits): Pools {
  const cores = availableParallelism();
  // At least two, so that one stuck document does not stop the rest.
  const typed = createPool(1, clamp(cores - 1, 2, 4), parseMs);
  const scanned = createPool(0, clamp(Math.floor(cores / 2), 1, 4), ocrMs);
  return {
    async parse(task) {
      try {
        return await typed.parse({ ...task, ocr: false });
      } catch (error) {
        const isScan = error instanceof UnreadableError && error.code === 'needs-ocr';
        if (isScan && task.ocr) return scanned.parse(task);
        throw error;
      }
    },
    async close() {
      await Promise.all([typed.close(), scanned.close()]);
    },
  };
}

/** Starting a thread takes much of a hook's deadline, so `warmThreads` never end. */
function createPool(warmThreads: number, threads: number, timeLimitMs: number): Pools {
  // Tasks wait here and not in the pool, so that waiting does not count against their time.
  const inTurn = pLimit(threads);
  const pool = new Piscina<ParseTask, ParseReply>({
    filename: WORKER_FILE,
    minThreads: warmThreads,
    maxThreads: threads,
    idleTimeout: IDLE_MS,
    atomics: 'disabled',
    recordTiming: false,
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MEGABYTES },
  });
  // The pool replaces a worker that fails between tasks, and no document is affected.
  pool.on('error', () => {});
  let closed = false;

  async function run(task: ParseTask): Promise<ParseReply> {
    if (closed) throw new Error('The text reader was closed.');
    const signal = AbortSignal.timeout(timeLimitMs);
    try {
      return await pool.run(task, { signal });
    } catch (error) {
      if (signal.aborted) throw tooSlow(timeLimitMs);
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') {
        throw tooLarge(`${WORKER_HEAP_MEGABYTES} MB of memory`);
      }
      throw error;
    }
  }

  return {
    async parse(task) {
      const reply = await inTurn(run, task);
      if ('text' in reply) return reply.text;
      throw new UnreadableError(reply.code, reply.message);
    },
    async close() {
      closed = true;
      await pool.destroy();
    },
  };
}

function tooSlow(timeLimitMs: number): UnreadableError {
  const message = `Reading the document took more than ${timeLimitMs / 1000} seconds.`;
  return new UnreadableError('too-slow', message);
}

function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}
