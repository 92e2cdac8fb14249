import { sql, type SelectQueryBuilder } from 'kysely';
import { inBatches } from '../batches.ts';

export interface Page<Row> {
  readonly total: number;
  readonly rows: Row[];
}

/** A filtered, ordered list, for a screen at a time or whole. */
export interface List<Row> {
  page(offset: number, limit: number): Promise<Page<Row>>;
  batches(): AsyncGenerator<Row[]>;
}

/**
 * `keys` filters and orders, and selects one unique `key`; `rowsOf` looks those up. Sorting keys
 * alone keeps a late page as quick as the first, and an export small in memory.
 */
export function toList<Tables, From extends keyof Tables, Row extends { key: string }>(
  keys: SelectQueryBuilder<Tables, From, { key: string }>,
  rowsOf: (keys: string[]) => Promise<Row[]>,
): List<Omit<Row, 'key'>> {
  async function lookUp(wanted: readonly { key: string }[]): Promise<Omit<Row, 'key'>[]> {
    if (wanted.length === 0) return [];
    const found = await rowsOf(wanted.map(({ key }) => key));
    const byKey = new Map(found.map(({ key, ...row }) => [key, row]));
    return wanted.flatMap(({ key }) => byKey.get(key) ?? []);
  }
  return {
    async page(offset, limit) {
      const counting = keys
        .clearSelect()
        .clearOrderBy()
        .select(sql<number>`count(*)`.as('total'));
      const [wanted, { total }] = await Promise.all([
        keys.limit(limit).offset(offset).execute(),
        counting.$castTo<{ total: number }>().executeTakeFirstOrThrow(),
      ]);
      return { total, rows: await lookUp(wanted) };
    },
    async *batches() {
      for (const wanted of inBatches(await keys.execute())) yield await lookUp(wanted);
    },
  };
}
