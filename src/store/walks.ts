// Queries for going through a store of any size a little at a time.
import { sql } from 'kysely';
import type { ChartDocument } from '../clinical/record.ts';
import type { Database } from './tables.ts';

// Spelt as in the partial indexes, which a bound parameter would not match.
const SELECTIONS = {
  all: sql<boolean>`true`,
  /** Their chart is behind the store. */
  behind: sql<boolean>`sync_due is not null`,
  unchecked: sql<boolean>`unchecked > 0`,
  uncheckedAndUndamaged: sql<boolean>`unchecked > 0 and unchecked < 2`,
};

interface WalkOptions {
  readonly after?: string;
  readonly only?: keyof typeof SELECTIONS;
}

/** Patient ids in order, `size` at a time. */
export async function* walkPatients(
  db: Database,
  size: number,
  { after = '', only = 'all' }: WalkOptions = {},
): AsyncGenerator<string[]> {
  const query = db
    .selectFrom('patients')
    .select('id')
    .where(SELECTIONS[only])
    .orderBy('id')
    .limit(size);
  for (let last: string | undefined = after; last !== undefined;) {
    const rows: { id: string }[] = await query.where('id', '>', last).execute();
    if (rows.length > 0) yield rows.map(({ id }) => id);
    last = rows.at(-1)?.id;
  }
}

export async function unreadDocumentsAfter(
  db: Database,
  after: string,
  limit: number,
): Promise<ChartDocument[]> {
  const rows = await db
    .selectFrom('documents')
    .select('body')
    // Spelt as in the partial index, which a bound parameter would not match.
    .where(sql<boolean>`state in ('unread', 'unreadable')`)
    .where('reference', '>', after)
    .orderBy('reference')
    .limit(limit)
    .execute();
  return rows.map(({ body }) => JSON.parse(body) as ChartDocument);
}

/** Patients whose chart is behind the store, but for those who wait for an operator. */
export async function patientsToSync(db: Database, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('patients')
    .select('id')
    .where('sync_due', '<', '9999')
    .orderBy('sync_due', 'desc')
    .limit(limit)
    .execute();
  return rows.map(({ id }) => id);
}
