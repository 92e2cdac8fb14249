import { PostgresIntrospector } from 'kysely';
import type { JobTable } from './jobs/job-table.ts';
import type { Database, Engine } from './tables.ts';

export interface Connection {
  readonly db: Database;
  /** Call it once the store's tables exist. */
  openJobs(): Promise<JobTable>;
}

export function engineOfUrl(url: string): Engine {
  return /^postgres(?:ql)?:\/\//i.test(url) ? 'postgres' : 'sqlite';
}

export function engineOf(db: Database): Engine {
  return db.introspection instanceof PostgresIntrospector ? 'postgres' : 'sqlite';
}

/** PostgreSQL refuses a NUL in text, and one in a comment would fail its whole batch. */
export function withoutNul(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}

/** As a path, a private SQLite database on disk that vanishes with the process, however that ends. */
export const SCRATCH = '';
