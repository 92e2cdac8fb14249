// pg-boss inserts, fetches and retries jobs. The rest are statements on its table: it cannot change
// a running job, and it looks for dead workers only in an upkeep that counts the whole backlog.
import { hash } from 'node:crypto';
import type { Pool, QueryResult, QueryResultRow } from 'pg';
import type { JobAttempt, PgBoss } from 'pg-boss';
import { inBatches } from '../batches.ts';
import { JOBS, QUEUE, startBoss } from './boss.ts';
import { ABANDONED, HOLD_MS, type JobCounts, type JobTable, type StoredJob } from './job-table.ts';

const AFRESH = `state = 'created', retry_count = 0, started_on = null, completed_on = null`;
/** Rows are locked in one order, so that no two statements deadlock. */
const BY_IDS = `name = '${QUEUE}' and id in (select id from ${JOBS}
  where name = '${QUEUE}' and id = any($1::uuid[]) order by id for update)`;

export async function openPostgresJobs(pool: Pool): Promise<JobTable> {
  return new PostgresJobs(pool, await startBoss(pool));
}

class PostgresJobs implements JobTable {
  readonly #pool: Pool;
  readonly #boss: PgBoss;
  #added = 0;
  #analyseAt = 2000;

  constructor(pool: Pool, boss: PgBoss) {
    this.#pool = pool;
    this.#boss = boss;
  }

  /** Jobs that exist are updated first: the other way round, one that ended meanwhile would be lost. */
  async add(jobs: readonly StoredJob[], delayMs: number): Promise<void> {
    const startAfter = `${delayMs} milliseconds`;
    // pg-boss refuses a batch that names a job twice.
    const distinct = new Map(jobs.map((job) => [job.key, job]));
    for (const batch of inBatches([...distinct.values()])) {
      const rows = batch
        .map((data) => ({
          id: idOf(data.key),
          priority: data.priority,
          data,
          startAfter,
        }))
        .sort((a, b) => (a.id < b.id ? -1 : 1));
      const updated = await this.#query<{ key: string }>(
        `update ${JOBS} set
          data = ($3::jsonb -> (data ->> 'key')) || jsonb_build_object('again', state = 'active'),
          start_after = case state when 'failed' then now() + $2::interval
            else least(start_after, now() + $2::interval) end,
          retry_count = case state when 'failed' then 0 else retry_count end,
          started_on = case state when 'failed' then null else started_on end,
          state = case state when 'failed' then 'created' else state end
        where ${BY_IDS} returning data ->> 'key' as key`,
        rows.map(({ id }) => id),
        startAfter,
        Object.fromEntries(batch.map((job) => [job.key, job])),
      );
      const known = new Set(updated.rows.map(({ key }) => key));
      const fresh = rows.filter(({ data }) => !known.has(data.key));
      if (fresh.length > 0) await this.#boss.insert(QUEUE, fresh);
    }
    await this.#noteGrowth(jobs.length);
  }

  async claim(batchSize: number): Promise<StoredJob[]> {
    const jobs = await this.#boss.fetch<StoredJob>(QUEUE, { batchSize });
    return jobs.map(({ data }) => data);
  }

  async hold(keys: readonly string[]): Promise<void> {
    if (keys.length > 0) {
      const renew = `update ${JOBS} set started_on = now() where ${BY_IDS} and state = 'active'`;
      await this.#query(renew, keys.map(idOf));
    }
    const { rows } = await this.#query<JobAttempt>(
      `select id, retry_count as "retryCount" from ${JOBS}
      where name = '${QUEUE}' and state = 'active' and started_on < now() - $1::interval`,
      `${HOLD_MS} milliseconds`,
    );
    // By attempt, so that a job that another worker has freed and taken meanwhile is left to it.
    if (rows.length > 0) await this.#boss.fail(QUEUE, rows, { problem: ABANDONED });
  }

  async finish(key: string): Promise<void> {
    const running = `name = '${QUEUE}' and id = $1 and state = 'active'`;
    const done = `delete from ${JOBS} where ${running} and not data @> '{"again": true}'`;
    const { rowCount } = await this.#query(done, idOf(key));
    if (rowCount) return;
    await this.#query(
      `update ${JOBS} set ${AFRESH}, data = data - 'again', created_on = now() where ${running}`,
      idOf(key),
    );
  }

  async fail(key: string, problem: string): Promise<void> {
    await this.#boss.fail(QUEUE, idOf(key), { problem });
  }

  async count(): Promise<JobCounts> {
    const { rows } = await this.#query<JobCounts>(
      `select count(*) filter (where state < 'active') as waiting,
        count(*) filter (where state = 'active') as running,
        count(*) filter (where state = 'failed') as failed
      from ${JOBS}`,
    );
    return { waiting: 0, running: 0, failed: 0, ...rows[0] };
  }

  async hasBacklog(size: number): Promise<boolean> {
    const last = `select from ${JOBS}
      where name = '${QUEUE}' and state < 'active' and not blocked
        and priority = 1 and start_after < now() limit 1 offset $1`;
    return (await this.#query(last, size - 1)).rowCount === 1;
  }

  async listFailed(limit: number): Promise<{ body: string; problem: string }[]> {
    const { rows } = await this.#query<{ body: string; problem: string }>(
      `select data ->> 'body' as body, output ->> 'problem' as problem
      from ${JOBS} where state = 'failed' order by data ->> 'key' limit $1`,
      limit,
    );
    return rows;
  }

  async retryFailed(): Promise<number> {
    const retry = `update ${JOBS} set ${AFRESH}, start_after = now() where state = 'failed'`;
    return (await this.#query(retry)).rowCount ?? 0;
  }

  async drop(keys: readonly string[]): Promise<void> {
    await this.#boss.deleteJob(QUEUE, keys.map(idOf));
  }

  close(): Promise<void> {
    return this.#boss.stop();
  }

  /** Until PostgreSQL knows that a roster has filled the table, each fetch sorts all of it. */
  async #noteGrowth(jobs: number): Promise<void> {
    this.#added += jobs;
    if (this.#added < this.#analyseAt) return;
    this.#analyseAt = this.#added * 2;
    await this.#query(`analyze (skip_locked) ${JOBS}`);
  }

  #query<Row extends QueryResultRow>(
    statement: string,
    ...values: unknown[]
  ): Promise<QueryResult<Row>> {
    return this.#pool.query<Row>(statement, values);
  }
}

/** A UUID that follows from the key, so that the primary key keeps a job from being added twice. */
function idOf(key: string): string {
  return hash('sha256', key, 'hex').slice(0, 32);
}
