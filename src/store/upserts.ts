import { sql, type RawBuilder } from 'kysely';

export function takenFromNewRow(columns: readonly string[]): Record<string, RawBuilder<never>> {
  return Object.fromEntries(columns.map((name) => [name, sql.ref<never>(`excluded.${name}`)]));
}

/** Two processes can meet on one resource, and the one with the older copy may finish last. */
export function isNotOlder(table: 'documents' | 'facts'): RawBuilder<boolean> {
  return sql`coalesce(excluded.updated_at >= ${sql.table(table)}.updated_at, true)`;
}
