import { sql } from 'kysely';
import { inBatches, instantIn } from './batches.ts';
import type { Database, JobRow } from './tables.ts';

export type ClaimedJob = Pick<JobRow, 'key' | 'body' | 'attempts'>;

/** A job that is already waiting stays one job; one that is running runs once more. */
export async function addJobs(
  db: Database,
  jobs: readonly Pick<JobRow, 'key' | 'body'>[],
  delayMs: number,
): Promise<void> {
  const fresh = { state: 'waiting', attempts: 0, again: 0, due_at: instantIn(delayMs) } as const;
  for (const batch of inBatches(jobs)) {
    await db
      .insertInto('jobs')
      .values(batch.map((job) => ({ ...job, ...fresh })))
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({
          again: sql`jobs.state = 'running'`,
          state: sql`iif(jobs.state = 'running', 'running', 'waiting')`,
          attempts: sql`iif(jobs.state = 'failed', 0, jobs.attempts)`,
          due_at: sql`iif(jobs.state = 'running', jobs.due_at, min(jobs.due_at, excluded.due_at))`,
        }),
      )
      .execute();
  }
}

/** Takes jobs that are due, among them those whose worker has stopped renewing its hold. */
export async function claimJobs(
  db: Database,
  limit: number,
  holdMs: number,
): Promise<ClaimedJob[]> {
  const due = db
    .selectFrom('jobs')
    .select('key')
    .where('due_at', '<=', instantIn(0))
    .orderBy('due_at');
  // Looking first spares an idle worker the write lock.
  if (!(await due.limit(1).executeTakeFirst())) return [];
  return db
    .updateTable('jobs')
    .set({ state: 'running', again: 0, attempts: sql`attempts + 1`, due_at: instantIn(holdMs) })
    .where('key', 'in', due.limit(limit))
    .returning(['key', 'body', 'attempts'])
    .execute();
}

export async function holdJobs(
  db: Database,
  keys: readonly string[],
  holdMs: number,
): Promise<void> {
  if (keys.length === 0) return;
  await db
    .updateTable('jobs')
    .set({ due_at: instantIn(holdMs) })
    .where('key', 'in', keys)
    .where('state', '=', 'running')
    .execute();
}

export async function finishJob(db: Database, key: string): Promise<void> {
  const done = db.deleteFrom('jobs').where('key', '=', key).where('again', '=', 0);
  const { numDeletedRows } = await done.executeTakeFirstOrThrow();
  if (numDeletedRows > 0n) return;
  await db
    .updateTable('jobs')
    .set({ state: 'waiting', attempts: 0, due_at: instantIn(0) })
    .where('key', '=', key)
    .execute();
}

const NEVER = '9999';

/** Without a delay the job has failed for good, until someone retries it. */
export async function failJob(
  db: Database,
  key: string,
  problem: string,
  delayMs: number | undefined,
): Promise<void> {
  const next =
    delayMs === undefined
      ? ({ state: 'failed', due_at: NEVER } as const)
      : ({ state: 'waiting', due_at: instantIn(delayMs) } as const);
  await db
    .updateTable('jobs')
    .set({ ...next, problem })
    .where('key', '=', key)
    .execute();
}

export function countJobs(db: Database): Promise<{ state: JobRow['state']; jobs: number }[]> {
  return db
    .selectFrom('jobs')
    .select(({ fn }) => ['state', fn.countAll<number>().as('jobs')])
    .groupBy('state')
    .execute();
}

export function listFailedJobs(
  db: Database,
  limit: number,
): Promise<Pick<JobRow, 'body' | 'problem'>[]> {
  return db
    .selectFrom('jobs')
    .select(['body', 'problem'])
    .where('state', '=', 'failed')
    .orderBy('key')
    .limit(limit)
    .execute();
}

export async function retryFailedJobs(db: Database): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable('jobs')
    .set({ state: 'waiting', attempts: 0, due_at: instantIn(0) })
    .where('state', '=', 'failed')
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}

export async function dropJobs(db: Database, keys: readonly string[]): Promise<void> {
  await db.deleteFrom('jobs').where('key', 'in', keys).execute();
}
