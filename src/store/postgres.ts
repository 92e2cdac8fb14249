import { CompiledQuery, Kysely, PostgresDialect, PostgresQueryCompiler } from 'kysely';
import pg from 'pg';
import { withoutNul, type Connection } from './connection.ts';
import type { Tables } from './tables.ts';

/** A machine that vanishes in mid-transaction must not keep its row locks. */
const SESSION_SETTINGS = CompiledQuery.raw("set idle_in_transaction_session_timeout = '60s'");

class NulFreeCompiler extends PostgresQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(withoutNul(value));
  }
}

class NulFreeDialect extends PostgresDialect {
  override createQueryCompiler(): PostgresQueryCompiler {
    return new NulFreeCompiler();
  }
}

export function connectPostgres(url: string): Connection {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    fallback_application_name: 'gleaner',
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // A lost connection fails its query and is replaced. With no listener it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  const dialect = new NulFreeDialect({
    pool,
    async onCreateConnection(connection) {
      // A failure here would leak the connection; the query that follows meets the same one.
      await connection.executeQuery(SESSION_SETTINGS).catch(() => {});
    },
  });
  return {
    db: new Kysely<Tables>({ dialect }),
    openJobs: async () => (await import('./jobs/postgres-jobs.ts')).openPostgresJobs(pool),
  };
}
