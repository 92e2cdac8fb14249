import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from '../../runtime/log.ts';
import { Tasks } from '../../runtime/tasks.ts';
import type { JobCounts, JobTable, StoredJob } from '../../store/jobs/job-table.ts';
import {
  JOB_TYPES,
  keyOf,
  priorityOf,
  problemOf,
  type FailedJob,
  type Job,
  type Queue,
} from './queue.ts';

/** For jobs that were delayed, or added by another process. A busy worker never waits for it. */
const POLL_MS = 250;
const RENEW_EVERY_MS = 2000;

type Handler = (job: Job) => Promise<void>;

/** The queue over either database's job table. */
export class StoredQueue implements Queue {
  readonly #table: JobTable;
  readonly #tasks: Tasks;
  /** Apart from `#tasks`, because jobs must stay held while a shutdown waits for them. */
  readonly #holding: Tasks;
  readonly #inHand = new Set<StoredJob>();
  #worker?: { readonly handle: Handler; readonly concurrency: number };
  #isClaiming = false;
  #mayHaveWork = false;

  constructor(table: JobTable, log: Logger) {
    this.#table = table;
    this.#tasks = new Tasks(log);
    this.#holding = new Tasks(log);
  }

  async add(jobs: readonly Job[], delayMs = 0): Promise<void> {
    const rows = jobs.map((job) => ({
      key: keyOf(job),
      body: JSON.stringify(job),
      priority: priorityOf(job),
    }));
    await this.#table.add(rows, delayMs);
    if (delayMs === 0) this.#wake();
  }

  work(handle: Handler, concurrency: number): Promise<void> {
    this.#worker = { handle, concurrency };
    this.#tasks.repeat('take jobs', POLL_MS, () => this.#takeJobs());
    this.#holding.repeat('hold jobs', RENEW_EVERY_MS, () =>
      this.#table.hold([...this.#inHand].map(({ key }) => key)),
    );
    return Promise.resolve();
  }

  count(): Promise<JobCounts> {
    return this.#table.count();
  }

  hasBacklog(size: number): Promise<boolean> {
    return this.#table.hasBacklog(size);
  }

  async listFailed(limit: number): Promise<FailedJob[]> {
    const rows = await this.#table.listFailed(limit);
    return rows.map(({ body, problem }) => ({ ...(JSON.parse(body) as Job), problem }));
  }

  retryFailed(): Promise<number> {
    return this.#table.retryFailed();
  }

  dropPatient(patientId: string): Promise<void> {
    return this.#table.drop(JOB_TYPES.map((type) => keyOf({ type, patientId })));
  }

  async stop(): Promise<void> {
    await this.#tasks.stop();
    await this.#holding.stop();
  }

  #wake(): void {
    this.#tasks.run('take jobs', this.#takeJobs());
  }

  /** One claim at a time, for all the room that there is. */
  async #takeJobs(): Promise<void> {
    this.#mayHaveWork = true;
    if (!this.#worker || this.#isClaiming) return;
    const { handle, concurrency } = this.#worker;
    this.#isClaiming = true;
    try {
      while (this.#mayHaveWork) {
        // SQLite answers without leaving the event loop's turn, so hooks are let in first.
        await nextTurn();
        this.#mayHaveWork = false;
        const room = concurrency - this.#inHand.size;
        if (room === 0 || this.#tasks.isStopping) return;
        for (const job of await this.#table.claim(room)) {
          this.#tasks.run('job', this.#run(job, handle));
        }
      }
    } finally {
      this.#isClaiming = false;
    }
  }

  async #run(job: StoredJob, handle: Handler): Promise<void> {
    this.#inHand.add(job);
    try {
      await handle(JSON.parse(job.body) as Job);
      await this.#table.finish(job.key);
    } catch (error) {
      await this.#table.fail(job.key, problemOf(error));
    } finally {
      this.#inHand.delete(job);
      this.#wake();
    }
  }
}
