import { hash } from 'node:crypto';
import { inOneCall, inBatches, instantIn } from './batches.ts';
import type { Database, TokenIdRow } from './tables.ts';

/** Gives true the first time that any process sees a token's id, and false for a replay. */
export type ClaimTokenId = (issuer: string, jti: string, expiresAt: Date) => Promise<boolean>;

export function createTokenIdClaims(db: Database): ClaimTokenId {
  const insert = inOneCall(async (rows: TokenIdRow[]) => {
    const fresh = new Set<string>();
    for (const batch of inBatches(rows.toSorted((a, b) => (a.id < b.id ? -1 : 1)))) {
      const inserted = await db
        .insertInto('token_ids')
        .values(batch)
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .execute();
      for (const { id } of inserted) fresh.add(id);
    }
    return fresh;
  });
  return async (issuer, jti, expiresAt) => {
    const id = hash('sha256', `${issuer}\n${jti}`, 'base64url');
    const fresh = await insert({ id, expires_at: expiresAt.toISOString() });
    // Of two copies in one batch, only the first to ask finds the id.
    return fresh.delete(id);
  };
}

/** Longer than any tolerated difference between clocks. */
const KEEP_AFTER_EXPIRY_MS = 600_000;

export async function forgetExpiredTokenIds(db: Database): Promise<void> {
  await db
    .deleteFrom('token_ids')
    .where('expires_at', '<', instantIn(-KEEP_AFTER_EXPIRY_MS))
    .execute();
}
