import { randomUUID } from 'node:crypto';
import { instantIn } from './batches.ts';
import type { Database } from './tables.ts';

/** How long a dead process keeps others waiting. */
const LEASE_MS = 10_000;
const RENEW_EVERY_MS = 2000;

export interface Lease {
  /** Throws once the lease has run out, since another process may then hold it. */
  assertHeld(): void;
  release(): Promise<void>;
}

/** A lock across processes that outlives no holder. Gives nothing when another holds it. */
export async function takeLease(db: Database, name: string): Promise<Lease | undefined> {
  const holder = randomUUID();
  let heldUntil = Date.now() + LEASE_MS;
  if (!(await claim(db, name, holder, LEASE_MS))) return undefined;

  async function renew(): Promise<void> {
    const until = Date.now() + LEASE_MS;
    const { numUpdatedRows } = await db
      .updateTable('leases')
      .set({ expires_at: new Date(until).toISOString() })
      .where('name', '=', name)
      .where('holder', '=', holder)
      .executeTakeFirstOrThrow();
    heldUntil = numUpdatedRows > 0n ? until : 0;
  }
  // A renewal that fails needs no handling: the lease runs out, and `assertHeld` says so.
  const timer = setInterval(() => void renew().catch(() => {}), RENEW_EVERY_MS).unref();

  return {
    assertHeld() {
      if (Date.now() >= heldUntil) throw new Error('The lease ran out.');
    },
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
    .where('expires_at', '>', instantIn(0))
    .executeTakeFirst();
  return row?.expires_at;
}

async function claim(db: Database, name: string, holder: string, forMs: number): Promise<boolean> {
  const row = { name, holder, expires_at: instantIn(forMs) };
  const claimed = await db
    .insertInto('leases')
    .values(row)
    .onConflict((conflict) =>
      conflict.column('name').doUpdateSet(row).where('leases.expires_at', '<=', instantIn(0)),
    )
    .returning('name')
    .executeTakeFirst();
  return claimed !== undefined;
}
