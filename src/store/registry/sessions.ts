import { instantIn } from '../batches.ts';
import type { Database } from '../tables.ts';
import type { RegistrySessionRow } from './tables.ts';

export async function saveSession(db: Database, session: RegistrySessionRow): Promise<void> {
  await db.deleteFrom('registry_sessions').where('expires_at', '<=', instantIn(0)).execute();
  await db.insertInto('registry_sessions').values(session).execute();
}

export function findSession(db: Database, id: string): Promise<RegistrySessionRow | undefined> {
  return db
    .selectFrom('registry_sessions')
    .selectAll()
    .where('id', '=', id)
    .where('expires_at', '>', instantIn(0))
    .executeTakeFirst();
}

export async function extendSession(db: Database, id: string, until: string): Promise<void> {
  await db
    .updateTable('registry_sessions')
    .set({ expires_at: until })
    .where('id', '=', id)
    .execute();
}

export async function endSession(db: Database, id: string): Promise<void> {
  await db.deleteFrom('registry_sessions').where('id', '=', id).execute();
}
