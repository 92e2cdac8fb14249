import { sql, type Compilable, type CompiledQuery, type RawBuilder } from 'kysely';
import { inBatches } from './batches.ts';
import type { Database } from './tables.ts';

/**
 * Building a statement takes as long as running it, so batches of one size share theirs. The rows
 * must have the same keys in the same order, and the statement no parameter but their values.
 */
export async function insertInBatches<Row extends object>(
  db: Database,
  rows: readonly Row[],
  build: (batch: Row[]) => Compilable,
): Promise<void> {
  let query: CompiledQuery | undefined;
  for (const batch of inBatches(rows)) {
    const parameters: unknown[] = [];
    for (const row of batch) parameters.push(...Object.values(row));
    if (query?.parameters.length !== parameters.length) query = build(batch).compile();
    await db.executeQuery({ ...query, parameters });
  }
}

export function takenFromNewRow(columns: readonly string[]): Record<string, RawBuilder<never>> {
  return Object.fromEntries(columns.map((name) => [name, sql.ref<never>(`excluded.${name}`)]));
}

/** Two processes can meet on one resource, and the one with the older copy may finish last. */
export function isNotOlder(table: 'documents' | 'facts'): RawBuilder<boolean> {
  return sql`coalesce(excluded.updated_at >= ${sql.table(table)}.updated_at, true)`;
}
