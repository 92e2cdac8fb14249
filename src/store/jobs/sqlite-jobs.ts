import { sql, type SelectQueryBuilder, type UpdateObject } from 'kysely';
import { inBatches, instantIn } from '../batches.ts';
import type { Database, Tables } from '../tables.ts';
import { ABANDONED, HOLD_MS, MAX_ATTEMPTS } from './job-table.ts';
import type { JobCounts, JobTable, StoredJob } from './job-table.ts';

const FAILED = { state: 'failed', due_at: '9999' } as const;

/** Jobs as a table in the store's own file. */
export class SqliteJobs implements JobTable {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async add(jobs: readonly StoredJob[], delayMs: number): Promise<void> {
    const fresh = { state: 'waiting', attempts: 0, again: 0, due_at: instantIn(delayMs) } as const;
    for (const batch of inBatches(jobs)) {
      await this.#db
        .insertInto('jobs')
        .values(batch.map((job) => ({ ...job, ...fresh })))
        .onConflict((conflict) =>
          conflict.column('key').doUpdateSet({
            body: sql`excluded.body`,
            again: sql`jobs.state = 'running'`,
            state: sql`iif(jobs.state = 'running', 'running', 'waiting')`,
            attempts: sql`iif(jobs.state = 'failed', 0, jobs.attempts)`,
            due_at: sql`iif(jobs.state = 'running', jobs.due_at, min(jobs.due_at, excluded.due_at))`,
          }),
        )
        .execute();
    }
  }

  async claim(limit: number): Promise<StoredJob[]> {
    const first = await this.#claim(1, limit);
    return first.length < limit
      ? [...first, ...(await this.#claim(0, limit - first.length))]
      : first;
  }

  async hold(keys: readonly string[]): Promise<void> {
    if (keys.length > 0) await this.#updateRunning(keys, { due_at: instantIn(HOLD_MS) });
  }

  async finish(key: string): Promise<void> {
    const { numDeletedRows } = await this.#db
      .deleteFrom('jobs')
      .where('key', '=', key)
      .where('state', '=', 'running')
      .where('again', '=', 0)
      .executeTakeFirstOrThrow();
    if (numDeletedRows > 0n) return;
    await this.#updateRunning([key], { state: 'waiting', attempts: 0, due_at: instantIn(0) });
  }

  async fail(key: string, problem: string): Promise<void> {
    const job = await this.#db
      .selectFrom('jobs')
      .select('attempts')
      .where('key', '=', key)
      .executeTakeFirst();
    if (!job) return;
    const retry = { state: 'waiting', due_at: instantIn(1000 * 2 ** (job.attempts - 1)) } as const;
    await this.#updateRunning([key], {
      ...(job.attempts < MAX_ATTEMPTS ? retry : FAILED),
      problem,
    });
  }

  async count(): Promise<JobCounts> {
    const rows = await this.#db
      .selectFrom('jobs')
      .select(({ fn }) => ['state', fn.countAll<number>().as('jobs')])
      .groupBy('state')
      .execute();
    const counts = { waiting: 0, running: 0, failed: 0 };
    for (const { state, jobs } of rows) counts[state] = jobs;
    return counts;
  }

  async hasBacklog(size: number): Promise<boolean> {
    const last = this.#due(1)
      .limit(1)
      .offset(size - 1);
    return (await last.executeTakeFirst()) !== undefined;
  }

  listFailed(limit: number): Promise<{ body: string; problem: string }[]> {
    return this.#db
      .selectFrom('jobs')
      .select(['body', sql<string>`coalesce(problem, '')`.as('problem')])
      .where('state', '=', 'failed')
      .orderBy('key')
      .limit(limit)
      .execute();
  }

  async retryFailed(): Promise<number> {
    const { numUpdatedRows } = await this.#db
      .updateTable('jobs')
      .set({ state: 'waiting', attempts: 0, due_at: instantIn(0) })
      .where('state', '=', 'failed')
      .executeTakeFirstOrThrow();
    return Number(numUpdatedRows);
  }

  async drop(keys: readonly string[]): Promise<void> {
    await this.#db.deleteFrom('jobs').where('key', 'in', keys).execute();
  }

  async #claim(priority: StoredJob['priority'], limit: number): Promise<StoredJob[]> {
    // Looking first spares an idle worker the write lock.
    if (!(await this.#due(priority).limit(1).executeTakeFirst())) return [];
    const claimed = await this.#db
      .updateTable('jobs')
      .set({ state: 'running', again: 0, attempts: sql`attempts + 1`, due_at: instantIn(HOLD_MS) })
      .where('key', 'in', this.#due(priority).limit(limit))
      .returning(['key', 'body', 'priority', 'attempts'])
      .execute();
    const spent = claimed.filter(({ attempts }) => attempts > MAX_ATTEMPTS);
    for (const { key } of spent) await this.fail(key, ABANDONED);
    return claimed.filter((job) => !spent.includes(job));
  }

  /** A running job whose hold has run out is due like any other. */
  #due(priority: StoredJob['priority']): SelectQueryBuilder<Tables, 'jobs', { key: string }> {
    return this.#db
      .selectFrom('jobs')
      .select('key')
      .where('priority', '=', priority)
      .where('due_at', '<=', instantIn(0))
      .orderBy('due_at');
  }

  async #updateRunning(
    keys: readonly string[],
    changes: UpdateObject<Tables, 'jobs'>,
  ): Promise<void> {
    await this.#db
      .updateTable('jobs')
      .set(changes)
      .where('key', 'in', keys)
      .where('state', '=', 'running')
      .execute();
  }
}
