import type { Compilable, CompiledQuery } from 'kysely';
import { LRUCache } from 'lru-cache';
import { inBatches } from './batches.ts';
import { engineOf, withoutNul } from './connection.ts';
import type { Database } from './tables.ts';

type Item = string | number | object;

const LENGTHS_KEPT = 16;

/**
 * A statement over a list of any length, run in batches. Building one takes as long as running it,
 * so batches of one length share theirs. Its only parameters must therefore be the batch's values,
 * and rows must all have the same keys in the same order, none of them undefined.
 */
export function statement<Given extends Item, Row>(
  build: (db: Database, batch: readonly Given[]) => Compilable<Row>,
): (db: Database, items: readonly Given[]) => Promise<Row[]> {
  const built = new LRUCache<string, CompiledQuery<Row>>({ max: LENGTHS_KEPT });
  return async (db, items) => {
    const engine = engineOf(db);
    let found: Row[] = [];
    for (const batch of inBatches(items)) {
      const key = `${engine} ${batch.length}`;
      const query = built.get(key) ?? build(db, batch).compile();
      built.set(key, query);
      const values = valuesOf(batch);
      if (query.parameters.length !== values.length) {
        throw new Error("A statement's parameters are not the values of its list.");
      }
      const parameters = engine === 'postgres' ? values.map(withoutNul) : values;
      found = found.concat((await db.executeQuery<Row>({ ...query, parameters })).rows);
    }
    return found;
  };
}

function valuesOf(items: readonly Item[]): unknown[] {
  const values: unknown[] = [];
  for (const item of items) {
    if (typeof item === 'object') values.push(...Object.values(item));
    else values.push(item);
  }
  return values;
}
