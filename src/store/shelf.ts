import type { Kysely } from 'kysely';
import { inBatches } from './batches.ts';
import { SCRATCH } from './connection.ts';
import { primary, required } from './migrations/columns.ts';

interface Shelved {
  reference: string;
  body: string;
}

/** Resources by reference, on disk for as long as one run needs them, and never in the store. */
export interface Shelf {
  put(rows: readonly Shelved[]): Promise<void>;
  get(reference: string): Promise<string | undefined>;
  close(): Promise<void>;
}

export async function openShelf(): Promise<Shelf> {
  const { connectSqlite } = await import('./sqlite.ts');
  const db = (await connectSqlite(SCRATCH)).db as unknown as Kysely<{ shelf: Shelved }>;
  await db.schema
    .createTable('shelf')
    .addColumn('reference', 'text', primary)
    .addColumn('body', 'text', required)
    .execute();
  return {
    async put(rows) {
      for (const batch of inBatches(rows)) await db.replaceInto('shelf').values(batch).execute();
    },
    async get(reference) {
      const query = db.selectFrom('shelf').select('body').where('reference', '=', reference);
      return (await query.executeTakeFirst())?.body;
    },
    close: () => db.destroy(),
  };
}
