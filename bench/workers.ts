// `.ci/postgres npm run bench -- workers [PATIENTS] [IN_FLIGHT]`: real workers drain a roster.
// They share this machine with both servers, so on a busy one give each fewer requests in flight.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '../src/store/index.ts';
import { spawnGleaner, type GleanerProcess } from '../test/support/gleaner-process.ts';
import { startPlainFhirServer, type PlainFhirServer } from '../test/support/plain-fhir-server.ts';
import { createPostgresDatabase, SERVER_URL } from '../test/support/postgres.ts';
import { until } from '../test/support/until.ts';
import { admitPatients, differences, isAtRest, writtenTo } from '../test/support/written.ts';
import { scratchFolder } from './support/processes.ts';
import { report } from './support/ratio.ts';

const PATIENTS = Number(process.argv[2] ?? 300);
/** A worker's own default. */
const IN_FLIGHT = Number(process.argv[3] ?? 8);
const LATENCY_MS = 50;
const LIMIT_MS = 3_600_000;

type Mishap = (server: PlainFhirServer, victim: GleanerProcess) => void;

/** Timed from when the roster is queued until nothing is left to do. */
async function drain(workerCount: number, mishap?: Mishap) {
  const server = await startPlainFhirServer({ faults: { latencyMs: LATENCY_MS } });
  const roster = join(scratchFolder(), 'roster.txt');
  writeFileSync(roster, admitPatients(server, PATIENTS).join('\n'));
  const database = await createPostgresDatabase();
  const store = await openStore(database.url);
  const settings = {
    GLEANER_FHIR_URL: server.fhirUrl,
    GLEANER_DATABASE_URL: database.url,
    GLEANER_FHIR_CONCURRENCY: String(IN_FLIGHT * 2),
  };
  const workers = Array.from({ length: workerCount }, (_, index) =>
    spawnGleaner(['worker'], { ...settings, GLEANER_FHIR_TOKEN: `worker-${index}` }),
  );
  try {
    await Promise.all(workers.map((worker) => worker.logged('Taking jobs')));
    mishap?.(server, workers[0]!);
    const queued = spawnGleaner(['backfill', '--roster', roster, '--queue'], settings).ended;
    await Promise.race([queued, until(() => server.requests.length > 0)]);
    const start = performance.now();
    const { code, output } = await queued;
    if (code !== 0) throw new Error(output);
    await until(() => isAtRest(store), LIMIT_MS, 100);
    const seconds = (performance.now() - start) / 1000;
    return { seconds, requests: server.requests.length, written: writtenTo(server) };
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
    await Promise.all([store.close(), server.close()]);
    await database.drop();
  }
}

/** The write is saved, and the worker dies before it hears so. */
function killAfterWrites(writes: number): Mishap {
  let seen = 0;
  return (server, victim) => {
    server.faults.intercept = ({ method, headers }) => {
      if (method === 'GET' || ++seen < writes) return undefined;
      if (headers.authorization !== 'Bearer worker-0') return undefined;
      server.faults.intercept = undefined;
      void victim.stop('SIGKILL');
      return 'dropped-after-saving';
    };
  };
}

if (SERVER_URL) {
  const one = await drain(1);
  const two = await drain(2);
  const floorSeconds = (one.requests * LATENCY_MS) / 1000 / IN_FLIGHT;
  report('Requests a patient', one.requests / PATIENTS);
  report(
    `One worker's speed, as a share of ${IN_FLIGHT} requests always in flight`,
    floorSeconds / one.seconds,
  );
  report("Two workers' speed, as a multiple of one's", one.seconds / two.seconds, { atLeast: 1.7 });
  const killed = await drain(2, killAfterWrites(one.written.length / 2));
  const { missing, extra } = differences(killed.written, one.written);
  report('Observations written', one.written.length, { atLeast: 1 });
  report('Lost when one of two workers is killed in mid-write', missing.length, { atMost: 0 });
  report('Duplicated or different', extra.length, { atMost: 0 });
} else {
  console.log('  Skipped: it needs PostgreSQL. Run `.ci/postgres npm run bench -- workers`.');
}
