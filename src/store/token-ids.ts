import { hash } from 'node:crypto';
import { inOneCall, instantIn } from './batches.ts';
import { statement } from './statement.ts';
import type { Database, TokenIdRow } from './tables.ts';

/** Gives true the first time that any process sees a token's id, and false for a replay. */
export type ClaimTokenId = (issuer: string, jti: string, expiresAt: Date) => Promise<boolean>;

const insertFresh = statement((db, rows: readonly TokenIdRow[]) =>
  db
    .insertInto('token_ids')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .returning('id'),
);

export function createTokenIdClaims(db: Database): ClaimTokenId {
  const insert = inOneCall(async (rows: TokenIdRow[]) => {
    const inserted = await insertFresh(
      db,
      rows.toSorted((a, b) => (a.id < b.id ? -1 : 1)),
    );
    return new Set(inserted.map(({ id }) => id));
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
