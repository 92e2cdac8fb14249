import type { Pool } from 'pg';
import PgBoss from 'pg-boss';
import { HOLD_MS, MAX_ATTEMPTS } from './job-table.ts';

/** Not pg-boss's default, which another program in the same database may be using. */
const SCHEMA = 'gleaner_queue';
export const QUEUE = 'patients';
export const JOBS = `${SCHEMA}.job`;

/** Without these, each fetch sorts the whole backlog and each look for dead workers scans it. */
const INDEXES = {
  job_waiting: `(priority desc, created_on, id) where state < 'active'`,
  job_running: `(started_on) where state = 'active'`,
};

/** Installs pg-boss if it must. It shares the store's connections, and starts no timers. */
export async function startBoss(pool: Pool): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schema: SCHEMA,
    // Its upkeep would archive failed and long-waiting jobs; finished ones are deleted at once.
    supervise: false,
    schedule: false,
  });
  // pg-boss's own lock lets processes that start together collide on making its schema.
  const lock = await pool.connect();
  try {
    await lock.query(`begin; select pg_advisory_xact_lock(hashtext('${SCHEMA}'))`);
    await install(boss, pool);
  } finally {
    // Closing the connection ends the transaction, and so the lock.
    lock.release(true);
  }
  return boss;
}

async function install(boss: PgBoss, pool: Pool): Promise<void> {
  await boss.start();
  await boss.createQueue(QUEUE, {
    name: QUEUE,
    retryLimit: MAX_ATTEMPTS - 1,
    retryDelay: 1,
    retryBackoff: true,
    expireInSeconds: HOLD_MS / 1000,
  });
  for (const [name, definition] of Object.entries(INDEXES)) {
    // Looking first, since even a `create index` that does nothing stops every worker for its lock.
    const { rows } = await pool.query('select to_regclass($1) as found', [`${SCHEMA}.${name}`]);
    if (!rows[0].found) await pool.query(`create index ${name} on ${JOBS} ${definition}`);
  }
}
