import type { Logger } from '../../runtime/log.ts';
import { Tasks } from '../../runtime/tasks.ts';
import type { Database } from '../../store/index.ts';
import * as table from '../../store/jobs.ts';
import { JOB_TYPES, keyOf, MAX_ATTEMPTS, problemOf } from './queue.ts';
import type { FailedJob, Job, JobCounts, Queue } from './queue.ts';

/** For jobs that were delayed, or added by another process. */
const POLL_MS = 250;
const HOLD_MS = 10_000;
const RENEW_EVERY_MS = 2000;

/** The queue as a table in the store's own file. */
export class SqliteQueue implements Queue {
  readonly #db: Database;
  readonly #tasks: Tasks;
  readonly #inHand = new Set<string>();
  #worker?: { readonly handle: (job: Job) => Promise<void>; readonly concurrency: number };
  #isClaiming = false;

  constructor(db: Database, log: Logger) {
    this.#db = db;
    this.#tasks = new Tasks(log);
  }

  async add(jobs: readonly Job[], delayMs = 0): Promise<void> {
    const rows = jobs.map((job) => ({ key: keyOf(job), body: JSON.stringify(job) }));
    await table.addJobs(this.#db, rows, delayMs);
    this.#wake();
  }

  work(handle: (job: Job) => Promise<void>, concurrency: number): Promise<void> {
    this.#worker = { handle, concurrency };
    this.#tasks.repeat('take jobs', POLL_MS, () => this.#takeJobs());
    this.#tasks.repeat('hold jobs', RENEW_EVERY_MS, () =>
      table.holdJobs(this.#db, [...this.#inHand], HOLD_MS),
    );
    return Promise.resolve();
  }

  async count(): Promise<JobCounts> {
    const counts = { waiting: 0, running: 0, failed: 0 };
    for (const { state, jobs } of await table.countJobs(this.#db)) counts[state] = jobs;
    return counts;
  }

  async listFailed(limit: number): Promise<FailedJob[]> {
    const rows = await table.listFailedJobs(this.#db, limit);
    return rows.map(({ body, problem }) => ({
      ...(JSON.parse(body) as Job),
      problem: problem ?? '',
    }));
  }

  retryFailed(): Promise<number> {
    return table.retryFailedJobs(this.#db);
  }

  dropPatient(patientId: string): Promise<void> {
    return table.dropJobs(
      this.#db,
      JOB_TYPES.map((type) => keyOf({ type, patientId })),
    );
  }

  stop(): Promise<void> {
    return this.#tasks.stop();
  }

  /** SQLite answers without leaving the event loop's turn, so hooks are let in first. */
  #wake(): void {
    const nextTurn = new Promise((resolve) => setImmediate(resolve));
    this.#tasks.run(
      'take jobs',
      nextTurn.then(() => this.#takeJobs()),
    );
  }

  async #takeJobs(): Promise<void> {
    if (!this.#worker || this.#isClaiming || this.#tasks.isStopping) return;
    const { handle, concurrency } = this.#worker;
    const room = concurrency - this.#inHand.size;
    if (room <= 0) return;
    this.#isClaiming = true;
    try {
      for (const job of await table.claimJobs(this.#db, room, HOLD_MS)) {
        this.#tasks.run('job', this.#run(job, handle));
      }
    } finally {
      this.#isClaiming = false;
    }
  }

  async #run(
    { key, body, attempts }: table.ClaimedJob,
    handle: (job: Job) => Promise<void>,
  ): Promise<void> {
    this.#inHand.add(key);
    try {
      await handle(JSON.parse(body) as Job);
      await table.finishJob(this.#db, key);
    } catch (error) {
      const delayMs = attempts < MAX_ATTEMPTS ? 1000 * 2 ** (attempts - 1) : undefined;
      await table.failJob(this.#db, key, problemOf(error), delayMs);
    } finally {
      this.#inHand.delete(key);
      this.#wake();
    }
  }
}
