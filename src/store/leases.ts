import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import { instantIn } from './batches.ts';
import { engineOf } from './connection.ts';
import type { Database } from './tables.ts';

/** How long a dead process keeps others waiting. */
const LEASE_MS = 10_000;
const RENEW_EVERY_MS = 2000;

export interface Lease {
  /** Throws once the lease has run out, since another process may then hold it. */
  assertHeld(): void;
  /** A transaction that fails unless the lease is still this holder's, and keeps it so meanwhile. */
  transaction(work: (trx: Database) => Promise<void>): Promise<void>;
  release(): Promise<void>;
}

class LeaseLostError extends Error {
  override readonly name = 'LeaseLostError';
}

/** Whoever holds it is the only one to write to that patient's chart. */
export function patientLease(patientId: string): string {
  return `patient/${patientId}`;
}

/** A lock across processes that outlives no holder. Gives nothing when another holds it. */
export async function takeLease(db: Database, name: string): Promise<Lease | undefined> {
  const holder = randomUUID();
  let heldUntil = Date.now() + LEASE_MS;
  if (!(await claim(db, name, holder, LEASE_MS))) return undefined;

  async function renew(on: Database): Promise<void> {
    const until = Date.now() + LEASE_MS;
    const { numUpdatedRows } = await on
      .updateTable('leases')
      .set({ expires_at: sharedInstantIn(db, LEASE_MS) })
      .where('name', '=', name)
      .where('holder', '=', holder)
      .executeTakeFirstOrThrow();
    heldUntil = numUpdatedRows > 0n ? until : 0;
  }
  function assertHeld(): void {
    if (Date.now() >= heldUntil) throw new LeaseLostError('The lease ran out.');
  }
  // A renewal that fails needs no handling: the lease runs out, and `assertHeld` says so.
  const timer = setInterval(() => void renew(db).catch(() => {}), RENEW_EVERY_MS).unref();

  return {
    assertHeld,
    transaction: (work) =>
      db.transaction().execute(async (trx) => {
        await renew(trx);
        assertHeld();
        await work(trx);
      }),
    async release() {
      clearInterval(timer);
      await db.deleteFrom('leases').where('name', '=', name).where('holder', '=', holder).execute();
    },
  };
}

/** Raises a flag that every process sees, and that lowers itself. */
export async function raiseFlag(db: Database, name: string, forMs: number): Promise<void> {
  await claim(db, name, 'flag', forMs);
}

export async function lowerFlag(db: Database, name: string): Promise<void> {
  await db.deleteFrom('leases').where('name', '=', name).execute();
}

/** The instant at which a raised flag comes down. */
export async function flagRaisedUntil(db: Database, name: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('leases')
    .select('expires_at')
    .where('name', '=', name)
    .where('expires_at', '>', sharedInstantIn(db, 0))
    .executeTakeFirst();
  return row?.expires_at;
}

async function claim(db: Database, name: string, holder: string, forMs: number): Promise<boolean> {
  const row = { name, holder, expires_at: sharedInstantIn(db, forMs) };
  const claimed = await db
    .insertInto('leases')
    .values(row)
    .onConflict((conflict) =>
      conflict
        .column('name')
        .doUpdateSet(row)
        .where('leases.expires_at', '<=', sharedInstantIn(db, 0)),
    )
    .returning('name')
    .executeTakeFirst();
  return claimed !== undefined;
}

/** Machines' clocks differ, so those that share a PostgreSQL go by its clock. */
function sharedInstantIn(db: Database, ms: number): RawBuilder<string> {
  if (engineOf(db) === 'sqlite') return sql.val(instantIn(ms));
  const instant = sql`clock_timestamp() + ${`${ms} milliseconds`}::interval`;
  return sql`to_char((${instant}) at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
}
