import { Migrator, type Kysely } from 'kysely';
import type { Database, Engine } from '../tables.ts';
import { createOperationTables } from './operations.ts';
import { createPatientTables } from './patients.ts';

type Step = (db: Kysely<unknown>, engine: Engine) => Promise<void>;

/** A released step never changes: add a new one. They run in the order of their names. */
const STEPS: Readonly<Record<string, Step>> = {
  '001-patients': createPatientTables,
  '002-operations': createOperationTables,
};

export async function migrate(db: Database, engine: Engine): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(STEPS).map(([name, step]) => [
      name,
      { up: (on: Kysely<unknown>) => step(on, engine) },
    ]),
  );
  const run = async (on: Database): Promise<void> => {
    const provider = { getMigrations: () => Promise.resolve(migrations) };
    const { error } = await new Migrator({ db: on, provider }).migrateToLatest();
    if (error) throw error;
  };
  // Kysely locks and wraps PostgreSQL's migrations itself, but not SQLite's.
  await (engine === 'sqlite' ? db.transaction().execute(run) : run(db));
}
