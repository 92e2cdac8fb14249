import { describe, expect, test } from '@jest/globals';
import { startBackgroundWork } from '../../../src/pipeline/background.ts';
import type { Gleaner } from '../../../src/pipeline/gleaner.ts';
import { WRITES_PAUSED } from '../../../src/pipeline/sync/index.ts';
import { createVisits } from '../../../src/pipeline/visit/index.ts';
import { lowerFlag } from '../../../src/store/leases.ts';
import { claimDueSyncs, countPendingSyncs, retryPendingSyncs } from '../../../src/store/ledger.ts';
import { note, pathologyReport, patient } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { until } from '../../support/until.ts';
import { ID, margins, SMOKES, startWriteBack } from './write-back.ts';

const report = (text: string, id = ID) => pathologyReport(id, text, { id: `report-${id}` });
const OTHERS = ['a', 'b', 'c', 'd'];
const otherCharts = () =>
  OTHERS.flatMap((id) => [patient({ id }), report(margins('positive'), id)]);

/** Gives the findings that the hook's cards would be built from. */
async function hook(gleaner: Gleaner) {
  const visit = createVisits(gleaner, gleaner.fhir!);
  const { standing } = await visit({ patientId: ID, startedAt: performance.now() + 20_000 });
  return standing.documents[0].findings;
}

async function finishWork({ queue, tasks }: Gleaner) {
  await tasks.stop();
  await until(async () => Object.values(await queue.count()).every((count) => count === 0));
}

describe.each(ENGINES)('on %s', (engine) => {
  test.each([
    [401, 'no-access'],
    [403, 'refused'],
    [405, 'refused'],
    [422, 'rejected'],
  ])('hooks work, and do not ask again, after a write gets %i', async (refuseWrites, problem) => {
    const { gleaner, sync, writes } = await startWriteBack(engine, [report(margins('positive'))], {
      refuseWrites,
    });
    await sync();
    await startBackgroundWork(gleaner);
    for (let call = 0; call < 3; call += 1)
      expect((await hook(gleaner))?.margin?.value).toBe('positive');
    await finishWork(gleaner);
    expect(writes()).toHaveLength(1);
    expect(await countPendingSyncs(gleaner.db)).toEqual([{ problem, patients: 1 }]);
  });

  test.each([
    [403, 3],
    [422, 4],
  ])(
    'four patients whose writes get %i cost %i requests, until an operator retries',
    async (refuseWrites, requests) => {
      const { server, gleaner, sync, writes, standing } = await startWriteBack(
        engine,
        otherCharts(),
        { refuseWrites },
      );
      for (const id of OTHERS) await sync(id);
      expect(writes()).toHaveLength(requests);
      server.faults.refuseWrites = undefined;
      await lowerFlag(gleaner.db, WRITES_PAUSED);
      expect(await retryPendingSyncs(gleaner.db)).toBe(4);
      for (const id of await claimDueSyncs(gleaner.db, 10, 1000)) await sync(id);
      expect(standing()).toHaveLength(4);
    },
  );

  test('goes on creating where only updates are refused', async () => {
    const { server, sync, standing } = await startWriteBack(engine, [
      ...otherCharts(),
      note(ID, SMOKES),
    ]);
    server.faults.intercept = ({ method }) => (method === 'PUT' ? 405 : undefined);
    for (const id of OTHERS) await sync(id);
    for (const id of OTHERS) {
      server.remove('DiagnosticReport', `report-${id}`);
      expect((await sync(id)).problem).toBe('refused');
    }
    await sync();
    expect(standing()).toContain('Current smoker');
  });

  test('retracts an outdated value when its amendment is rejected', async () => {
    const { server, sync, standing, writes } = await startWriteBack(engine, [
      report(margins('positive')),
    ]);
    await sync();
    server.faults.intercept = ({ method }) =>
      method === 'PUT' && writes().length === 2 ? 422 : undefined;
    server.save(report(margins('negative')));
    expect((await sync()).problem).toBe('rejected');
    expect(standing()).toEqual([]);
  });

  test('writes the rest when one Observation is rejected, and forgets it once unwanted', async () => {
    const source = note(ID, SMOKES);
    const { server, sync, standing, writes } = await startWriteBack(engine, [source]);
    server.faults.intercept = ({ method }) =>
      method === 'POST' && writes().length === 1 ? 422 : undefined;
    expect((await sync()).problem).toBe('rejected');
    expect(standing()).toEqual(['30 pack-years']);
    server.remove('DocumentReference', source.id);
    expect((await sync()).retryAt).toBeUndefined();
  });

  test('tries again after a clash', async () => {
    const { server, sync, standing } = await startWriteBack(engine, [report(margins('positive'))], {
      refuseWrites: 409,
    });
    expect((await sync()).problem).toBe('unavailable');
    server.faults.refuseWrites = undefined;
    await sync();
    expect(standing()).toEqual(['Margin positive']);
  });

  test('writes nothing while write-back is off, and catches up when it is on', async () => {
    const { open, writes, sync, standing } = await startWriteBack(engine, [
      report(margins('positive')),
    ]);
    const off = await open(undefined, { GLEANER_WRITE_BACK: 'no' });
    await startBackgroundWork(off);
    expect((await hook(off))?.margin?.value).toBe('positive');
    await off.queue.add([
      { type: 'read', patientId: ID },
      { type: 'sync', patientId: ID },
    ]);
    await finishWork(off);
    expect(writes()).toEqual([]);
    expect(await countPendingSyncs(off.db)).toEqual([{ problem: null, patients: 1 }]);
    await sync();
    expect(standing()).toEqual(['Margin positive']);
  });
});
