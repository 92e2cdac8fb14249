import type { Pool } from 'pg';
import { PgBoss } from 'pg-boss';
import { MAX_ATTEMPTS } from './job-table.ts';

/** Not pg-boss's default, which another program in the same database may be using. */
const SCHEMA = 'gleaner_queue';
export const QUEUE = 'patients';
export const JOBS = `${SCHEMA}.job`;

/** Installs pg-boss if it must. It shares the store's connections. */
export async function startBoss(pool: Pool): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schema: SCHEMA,
    // Its upkeep would delete failed and long-waiting jobs; finished ones are deleted at once.
    supervise: false,
    schedule: false,
    registerInstance: false,
  });
  // Only its timers report here, and they try again. With no listener, that would end the process.
  boss.on('error', () => {});
  // pg-boss's own lock lets processes that start together collide on making its schema.
  const lock = await pool.connect();
  try {
    await lock.query(`begin; select pg_advisory_xact_lock(hashtext('${SCHEMA}'))`);
    await boss.start();
    await boss.createQueue(QUEUE, {
      retryLimit: MAX_ATTEMPTS - 1,
      retryDelay: 1,
      retryBackoff: true,
    });
  } catch (error) {
    await boss.stop();
    throw error;
  } finally {
    // Closing the connection ends the transaction, and so the lock.
    lock.release(true);
  }
  return boss;
}
