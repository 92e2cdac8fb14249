import { describe, expect, test } from '@jest/globals';
import { StoredQueue } from '../../../src/pipeline/queue/stored-queue.ts';
import { createLogger } from '../../../src/runtime/log.ts';
import type { Engine } from '../../../src/store/tables.ts';
import { note, patient } from '../../support/chart.ts';
import {
  afterThisTest,
  createDatabase,
  describePostgres,
  ENGINES,
  openTestStore,
} from '../../support/databases.ts';
import { spawnGleaner } from '../../support/gleaner-process.ts';
import { startPlainFhirServer } from '../../support/plain-fhir-server.ts';
import { cutConnections } from '../../support/postgres.ts';
import { until } from '../../support/until.ts';
import { writtenTo } from '../../support/written.ts';

/** The workers start together, on a database that has no tables yet. */
async function startWorkers(engine: Engine, count: number) {
  const server = await startPlainFhirServer({ faults: { latencyMs: 100 } });
  afterThisTest(() => server.close());
  const url = await createDatabase(engine);
  const settings = { GLEANER_FHIR_URL: server.fhirUrl, GLEANER_DATABASE_URL: url };
  const workers = Array.from({ length: count }, () => spawnGleaner(['worker'], settings));
  afterThisTest(() => Promise.all(workers.map((worker) => worker.stop())));
  await Promise.all(workers.map((worker) => worker.logged('Taking jobs')));
  async function queuePatient() {
    const { jobs } = await openTestStore(engine, url);
    const queue = new StoredQueue(jobs, createLogger('silent'));
    const { id } = server.save(patient());
    server.save(note(id, 'Current smoker, 30 pack-years.'));
    await queue.add([{ type: 'read', patientId: id }]);
    await until(() => server.requests.length > 0);
    return queue;
  }
  return { server, url, workers, queuePatient };
}

describe.each(ENGINES)('on %s', (engine) => {
  test('workers start together, and finish the job in hand when told to stop', async () => {
    const { server, workers, queuePatient } = await startWorkers(engine, 3);
    const queue = await queuePatient();
    const ends = await Promise.all(workers.map((worker) => worker.stop('SIGTERM')));
    expect(ends.map(({ code }) => code)).toEqual([0, 0, 0]);
    expect(writtenTo(server)).toHaveLength(2);
    expect(await queue.count()).toEqual({ waiting: 0, running: 0, failed: 0 });
  });
});

describePostgres('when PostgreSQL cuts its connections', () => {
  test('the process lives and works on', async () => {
    const { server, url, workers, queuePatient } = await startWorkers('postgres', 1);
    for (let cuts = 0; cuts < 20; cuts += 1) await cutConnections(url);
    await queuePatient();
    await until(() => writtenTo(server).length === 2);
    expect((await workers[0].stop('SIGTERM')).code).toBe(0);
  });
});

test('says that it needs a FHIR server', async () => {
  const { code, output } = await spawnGleaner(['worker'], {}).ended;
  expect([code, output]).toEqual([2, expect.stringContaining('GLEANER_FHIR_URL is not set')]);
});
