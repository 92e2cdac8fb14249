// How hooks fare while a backfill stores an export in their own process, and in another.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { runBackfill } from '../src/pipeline/backfill/index.ts';
import { createLogger } from '../src/runtime/log.ts';
import { loadSettings } from '../src/runtime/settings.ts';
import { startServer } from '../src/server/start.ts';
import { note, patient } from '../test/support/chart.ts';
import { startPlainFhirServer } from '../test/support/plain-fhir-server.ts';
import { writeExport } from './support/invented-export.ts';
import { CLI, measureNode, scratchFolder } from './support/processes.ts';
import { report } from './support/ratio.ts';

const DOCUMENTS = 20_000;
const PAUSE_MS = 50;

const scratch = scratchFolder();
const path = join(scratch, 'export');
writeExport(path, DOCUMENTS);
const fhir = await startPlainFhirServer();

/** Each hook is for a new patient, so that it searches, reads and stores. */
async function timeHook(url: string): Promise<number> {
  const { id: patientId } = fhir.save(patient());
  fhir.save(note(patientId, 'Smokes daily, 30 pack-years.'));
  const context = { userId: 'Practitioner/invented', patientId };
  const start = performance.now();
  const reply = await fetch(`${url}/cds-services/lung-screening`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ hook: 'patient-view', hookInstance: crypto.randomUUID(), context }),
  });
  const { cards } = await reply.json();
  if (cards?.length !== 1) throw new Error(`A hook gave no card (${reply.status}).`);
  return performance.now() - start;
}

async function measure(name: string, begin: (gleaner, database: string) => Promise<unknown>) {
  const database = join(scratch, `${name}.db`);
  const settings = loadSettings({
    GLEANER_FHIR_URL: fhir.fhirUrl,
    GLEANER_DATABASE_URL: database,
    GLEANER_PORT: '0',
    GLEANER_WRITE_BACK: 'no',
  });
  const server = await startServer(settings, { requiresAuth: false, log: createLogger('error') });
  for (let round = 0; round < 20; round += 1) await timeHook(server.url);
  const work = begin(server.gleaner, database).then(() => 'ended');
  const times: number[] = [];
  do times.push(await timeHook(server.url));
  while ((await Promise.race([work, sleep(PAUSE_MS)])) !== 'ended');
  await server.close();
  times.sort((a, b) => a - b);
  const shareAt = (rank: number) =>
    times[Math.floor(rank * times.length)]! / settings.hookDeadlineMs;
  report(`${name}: median hook, as a share of its deadline`, shareAt(0.5));
  report(`${name}: 95th percentile`, shareAt(0.95), { atMost: 1 });
}

await measure('No backfill', () => sleep(5000));
await measure('In the server', (gleaner) =>
  runBackfill(gleaner, { source: { type: 'files', path }, trigger: 'schedule' }),
);
await measure('Beside the server', (_, database) =>
  measureNode([CLI, 'backfill', '--ndjson', path], { GLEANER_DATABASE_URL: database }),
);
await fhir.close();
