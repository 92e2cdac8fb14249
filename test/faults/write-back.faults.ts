// `npm run test:faults`. The seed fixes the patients and the server's dice; timing is left to chance.
import { randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import pLimit from 'p-limit';
import { readPatient } from '../../src/pipeline/reading/read-patient.ts';
import { syncPatient } from '../../src/pipeline/sync/index.ts';
import { afterThisTest, createDatabase, ENGINES, openTestStore } from '../support/databases.ts';
import { spawnGleaner } from '../support/gleaner-process.ts';
import { startPlainFhirServer, type PlainFhirServer } from '../support/plain-fhir-server.ts';
import { openTestGleaner } from '../support/stored-charts.ts';
import { until } from '../support/until.ts';
import { admitPatients, differences, isAtRest, writtenTo } from '../support/written.ts';

const PATIENTS = 1000;
const FAULTS = { dropShare: 0.1, throttleShare: 0.02, retryAfter: '0.2', stallShare: 0.002 };
const PATIENTS_AT_ONCE = 8;
const KILLS = 6;
const LIMIT_MS = 900_000;

function forEachPatient<Result>(ids: string[], work: (id: string) => Promise<Result>) {
  const limit = pLimit(PATIENTS_AT_ONCE);
  return Promise.all(ids.map((id) => limit(work, id)));
}

async function startChart(faults = {}) {
  const server = await startPlainFhirServer({ seed: 7, faults });
  afterThisTest(() => server.close());
  return { server, ids: admitPatients(server, PATIENTS) };
}

/** Each patient is read whole and then written, on a server with no faults. */
async function runClean() {
  const { server, ids } = await startChart();
  const gleaner = await openTestGleaner(':memory:', { GLEANER_FHIR_URL: server.fhirUrl });
  const fhir = gleaner.fhir!.inBackground();
  await forEachPatient(ids, async (id) => {
    await readPatient(gleaner, fhir, id);
    await syncPatient(gleaner, fhir, id);
  });
  return writtenTo(server);
}
let clean: Promise<string[]> | undefined;

/** A `gleaner serve` that is started again whenever it is killed. */
function superviseService(fhirUrl: string, databaseUrl: string, token: string) {
  const start = () => {
    const child = spawnGleaner(['serve', '--no-auth', '--port', '0'], {
      GLEANER_FHIR_URL: fhirUrl,
      GLEANER_DATABASE_URL: databaseUrl,
      GLEANER_FHIR_TOKEN: token,
      GLEANER_FHIR_TIMEOUT_MS: '2000',
      GLEANER_FHIR_CONCURRENCY: '64',
      GLEANER_HOOK_DEADLINE_MS: '1500',
    });
    return { child, listening: child.logged('Listening') };
  };
  let current = start();
  const all = [current.child];
  afterThisTest(() => current.child.stop());
  return {
    token,
    errors: () =>
      all.flatMap((child) => child.output().match(/.*"level":"(?:error|fatal)".*/g) ?? []),
    kill() {
      void current.child.stop('SIGKILL');
      current = start();
      all.push(current.child);
    },
    /** As an EHR would, it calls again only when it got no answer at all. */
    async hook(patientId: string): Promise<number> {
      const { url } = await current.listening;
      const context = { userId: 'Practitioner/invented', patientId };
      try {
        const reply = await fetch(`${url}/cds-services/lung-screening`, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify({ hook: 'patient-view', hookInstance: randomUUID(), context }),
        });
        await reply.text();
        return reply.status;
      } catch (error) {
        if ((await current.listening).url === url) throw error;
        return this.hook(patientId);
      }
    },
  };
}

/** Kills the sender of a write while it waits for the reply, with the write saved or not in turn. */
function killInMidWrite(
  server: PlainFhirServer,
  services: ReturnType<typeof superviseService>[],
  writes: number,
) {
  const tally = { writes: 0, kills: 0 };
  const writesAKill = Math.floor(writes / (KILLS + 1));
  server.faults.intercept = ({ method, headers }) => {
    if (method === 'GET') return undefined;
    tally.writes += 1;
    if (tally.writes % writesAKill !== 0 || tally.kills === KILLS) return undefined;
    services.find(({ token }) => headers.authorization === `Bearer ${token}`)!.kill();
    tally.kills += 1;
    return tally.kills % 2 === 0 ? 'dropped' : 'dropped-after-saving';
  };
  return tally;
}

test.each(ENGINES)(
  'on %s, faults and kills end with exactly the Observations of a clean run',
  async (engine) => {
    const expected = await (clean ??= runClean());
    const { server, ids } = await startChart({ ...FAULTS });
    const url = await createDatabase(engine);
    const services = ['a', 'b'].map((token) => superviseService(server.fhirUrl, url, token));
    const tally = killInMidWrite(server, services, expected.length);

    const statuses = await forEachPatient(ids, (id) =>
      Promise.all(services.map((service) => service.hook(id))),
    );
    const store = await openTestStore(engine, url);
    await until(() => isAtRest(store), LIMIT_MS / 2, 1000);

    const { missing, extra } = differences(writtenTo(server), expected);
    expect({ missing, extra }).toEqual({ missing: [], extra: [] });
    expect(expected.length).toBeGreaterThan(PATIENTS);
    expect(tally.kills).toBe(KILLS);
    expect(server.requests.map(({ outcome }) => outcome)).toEqual(
      expect.arrayContaining(['dropped', 'dropped-after-saving', 'stalled', 429]),
    );
    expect(statuses.flat().filter((status) => status !== 200 && status !== 412)).toEqual([]);
    expect(await store.jobs.listFailed(10)).toEqual([]);
    expect(services.flatMap((service) => service.errors())).toEqual([]);
  },
  LIMIT_MS,
);
