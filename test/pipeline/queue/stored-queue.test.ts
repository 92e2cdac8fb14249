import { describe, expect, test } from '@jest/globals';
import { sql } from 'kysely';
import { FhirError } from '../../../src/fhir/errors.ts';
import type { Job, Queue } from '../../../src/pipeline/queue/queue.ts';
import { StoredQueue } from '../../../src/pipeline/queue/stored-queue.ts';
import { createLogger } from '../../../src/runtime/log.ts';
import { ABANDONED, MAX_ATTEMPTS } from '../../../src/store/jobs/job-table.ts';
import type { Engine } from '../../../src/store/tables.ts';
import {
  afterThisTest,
  describePostgres,
  ENGINES,
  openTestStore,
} from '../../support/databases.ts';
import { cutConnections } from '../../support/postgres.ts';
import { until } from '../../support/until.ts';

const HOUR_MS = 3_600_000;
const read = (patientId: string): Job => ({ type: 'read', patientId });
const manyJobs = (count: number) => Array.from({ length: count }, (_, index) => read(`p${index}`));

async function openQueue(engine: Engine, url?: string) {
  const store = await openTestStore(engine, url);
  const queue = new StoredQueue(store.jobs, createLogger('silent'));
  afterThisTest(() => queue.stop());
  /** Makes every pause and hold an hour older. */
  const passAnHour = () =>
    (engine === 'sqlite'
      ? sql`update jobs set due_at = '0' where state <> 'failed'`
      : sql`update gleaner_queue.job set start_after = start_after - interval '1 hour',
          started_on = started_on - interval '1 hour'`
    ).execute(store.db);
  return { ...store, queue, passAnHour };
}

/** A worker that notes each job, and holds it until `finish` when `waits` is set. */
async function startWorker(queue: Queue, { waits = false, concurrency = 4 } = {}) {
  const seen: Job[] = [];
  const { promise: finished, resolve: finish } = Promise.withResolvers<void>();
  afterThisTest(finish);
  await queue.work(async (job) => {
    seen.push(job);
    if (waits) await finished;
  }, concurrency);
  return { seen, finish };
}

const untilEmpty = (queue: Queue) =>
  until(async () => Object.values(await queue.count()).every((count) => count === 0));

describe.each(ENGINES)('on %s', (engine) => {
  test('keeps one job for each type and patient', async () => {
    const { queue } = await openQueue(engine);
    await queue.add([read('a'), read('a'), { type: 'sync', patientId: 'a' }]);
    await queue.add([read('a'), read('b')]);
    expect(await queue.count()).toEqual({ waiting: 3, running: 0, failed: 0 });
    expect([await queue.hasBacklog(1), await queue.hasBacklog(2)]).toEqual([true, false]);
  });

  test('shares jobs among workers, and runs each once', async () => {
    const first = await openQueue(engine);
    const second = await openQueue(engine, first.url);
    const jobs = manyJobs(600);
    await Promise.all([first.queue.add(jobs), second.queue.add(jobs.toReversed())]);
    const [one, other] = await Promise.all([startWorker(first.queue), startWorker(second.queue)]);
    await untilEmpty(first.queue);
    const ran = [...one.seen, ...other.seen].map(({ patientId }) => patientId);
    expect(ran.sort()).toEqual(jobs.map(({ patientId }) => patientId).sort());
    expect(Math.min(one.seen.length, other.seen.length)).toBeGreaterThan(0);
  });

  test('writes back before it reads on', async () => {
    const { queue } = await openQueue(engine);
    await queue.add(manyJobs(3));
    await queue.add([{ type: 'sync', patientId: 'a' }]);
    const { seen } = await startWorker(queue, { concurrency: 1 });
    await untilEmpty(queue);
    expect(seen.map(({ type }) => type)).toEqual(['sync', 'read', 'read', 'read']);
  });

  test('holds a delayed job back, until it is asked for sooner', async () => {
    const { queue } = await openQueue(engine);
    await queue.add([read('late')], HOUR_MS);
    await queue.add([read('soon')]);
    await queue.add([read('soon')], HOUR_MS);
    const { seen } = await startWorker(queue);
    await until(() => seen.length > 0);
    expect(seen).toEqual([read('soon')]);
    await queue.add([read('late')]);
    await untilEmpty(queue);
    expect(seen).toEqual([read('soon'), read('late')]);
  });

  test('runs a job once more, and not beside itself, when it is added while running', async () => {
    const { queue, jobs } = await openQueue(engine);
    await queue.add([read('a')]);
    const { seen, finish } = await startWorker(queue, { waits: true });
    await until(() => seen.length > 0);
    await queue.add([read('a')]);
    await queue.add([read('a')]);
    expect(await jobs.claim(1)).toEqual([]);
    finish();
    await untilEmpty(queue);
    expect(seen).toEqual([read('a'), read('a')]);
  });

  test('stops after the jobs in hand, and leaves the rest', async () => {
    const { queue } = await openQueue(engine);
    await queue.add(manyJobs(5));
    const { seen, finish } = await startWorker(queue, { waits: true, concurrency: 2 });
    await until(() => seen.length > 0);
    const stopped = queue.stop();
    expect(await queue.count()).toEqual({ waiting: 3, running: 2, failed: 0 });
    finish();
    await stopped;
    expect(await queue.count()).toEqual({ waiting: 3, running: 0, failed: 0 });
  });

  test.each([
    [new FhirError('unavailable', 'The server answered 503.'), 'The server answered 503.'],
    [new SyntaxError('Unexpected token in "smokes daily"'), 'SyntaxError'],
  ])('retries a job that throws %s, then lists it without patient text', async (error, problem) => {
    const { queue, passAnHour } = await openQueue(engine);
    let attempts = 0;
    await queue.work(
      () => (++attempts <= MAX_ATTEMPTS ? Promise.reject(error) : Promise.resolve()),
      1,
    );
    await queue.add([read('a')]);
    await until(async () => {
      const { waiting, failed } = await queue.count();
      if (waiting > 0) await passAnHour();
      return failed > 0;
    });
    expect(attempts).toBe(MAX_ATTEMPTS);
    expect(await queue.listFailed(10)).toEqual([{ ...read('a'), problem }]);
    expect(await queue.retryFailed()).toBe(1);
    await untilEmpty(queue);
    expect(attempts).toBe(MAX_ATTEMPTS + 1);
  });

  test("takes over a dead worker's job, and not one that is still held", async () => {
    const { queue, jobs, passAnHour } = await openQueue(engine);
    await queue.add([read('alive'), read('dead')]);
    await jobs.claim(2);
    await passAnHour();
    await jobs.hold(['read/alive']);
    const { seen } = await startWorker(queue);
    await until(() => seen.length > 0);
    expect(seen).toEqual([read('dead')]);
  });

  test('gives up a job that kills every worker, until it is added again', async () => {
    const { queue, jobs, passAnHour } = await openQueue(engine);
    await queue.add([read('a')]);
    let claims = 0;
    await until(async () => {
      await passAnHour();
      await jobs.hold([]);
      claims += (await jobs.claim(1)).length;
      return (await queue.count()).failed > 0;
    });
    expect(claims).toBe(MAX_ATTEMPTS);
    expect(await queue.listFailed(10)).toEqual([{ ...read('a'), problem: ABANDONED }]);
    await queue.add([read('a')]);
    expect(await queue.count()).toEqual({ waiting: 1, running: 0, failed: 0 });
  });

  test("drops one patient's jobs", async () => {
    const { queue } = await openQueue(engine);
    await queue.add([read('a'), { type: 'sync', patientId: 'a' }, read('b')]);
    await queue.dropPatient('a');
    const { seen } = await startWorker(queue);
    await untilEmpty(queue);
    expect(seen).toEqual([read('b')]);
  });
});

describePostgres('when PostgreSQL cuts its connections', () => {
  test('a worker goes on', async () => {
    const { queue, url } = await openQueue('postgres');
    const { seen } = await startWorker(queue);
    await cutConnections(url);
    await until(() =>
      queue.add([read('a')]).then(
        () => true,
        () => false,
      ),
    );
    await until(() => seen.length > 0);
    expect(seen).toEqual([read('a')]);
  });
});
