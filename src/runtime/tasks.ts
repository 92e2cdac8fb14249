import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from './log.ts';

/** Work that goes on after its caller has been answered, and that a shutdown waits for. */
export class Tasks {
  readonly #running = new Set<Promise<void>>();
  readonly #stop = new AbortController();
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
    setMaxListeners(0, this.#stop.signal);
  }

  get isStopping(): boolean {
    return this.#stop.signal.aborted;
  }

  /** Aborted when a shutdown begins. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  run(name: string, work: Promise<unknown>): void {
    const task = work
      .then(undefined, (error: unknown) => this.#report(name, error))
      .then(() => void this.#running.delete(task));
    this.#running.add(task);
  }

  /** Runs now, and again after each pause. A failure is logged and does not end the series. */
  repeat(name: string, pauseMs: number, work: () => Promise<unknown>): void {
    const series = async (): Promise<void> => {
      do {
        await work().catch((error: unknown) => this.#report(name, error));
      } while (await this.pause(pauseMs));
    };
    this.run(name, series());
  }

  /** Gives false when a shutdown cuts the pause short. */
  pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.#stop.signal }).catch(() => false);
  }

  /** Ends every pause, and resolves when the work in hand is done. */
  async stop(): Promise<void> {
    this.#stop.abort();
    while (this.#running.size > 0) await Promise.all(this.#running);
  }

  #report(task: string, error: unknown): void {
    this.#log.error({ err: error, task }, 'Background work failed');
  }
}

/** Whether the work ended within the time. It is not cancelled, and its failure is passed on. */
export async function endsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, ms, false)));
  try {
    return await Promise.race([work.then(() => true), timeUp]);
  } finally {
    clearTimeout(timer);
  }
}
