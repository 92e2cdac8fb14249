import { sql, type Kysely } from 'kysely';
import { Migrator } from 'kysely/migration';
import type { Database, Engine } from '../tables.ts';
import { createOperationTables } from './operations.ts';
import { createPatientTables } from './patients.ts';
import { createRegistryTables } from './registry.ts';
import { createRunTables } from './runs.ts';
import { createSecretsTable } from './secrets.ts';
import { addSightedPatients } from './sighted-patients.ts';

type Step = (db: Kysely<unknown>, engine: Engine) => Promise<void>;

/** A released step never changes: add a new one. They run in the order of their names. */
const STEPS: Readonly<Record<string, Step>> = {
  '001-patients': createPatientTables,
  '002-operations': createOperationTables,
  '003-runs': createRunTables,
  '005-registry': createRegistryTables,
  '007-secrets': createSecretsTable,
  '008-sighted-patients': addSightedPatients,
};

export async function migrate(db: Database, engine: Engine): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(STEPS).map(([name, step]) => [
      name,
      { up: (on: Kysely<unknown>) => step(on, engine) },
    ]),
  );
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  // Kysely locks and wraps PostgreSQL's migrations itself, but not SQLite's.
  if (engine === 'sqlite') await sql`begin immediate`.execute(db);
  const migrator = new Migrator({ db, provider, allowUnorderedMigrations: true });
  const { error } = await migrator.migrateToLatest();
  if (engine === 'sqlite') await (error ? sql`rollback` : sql`commit`).execute(db);
  if (error) throw error;
}
