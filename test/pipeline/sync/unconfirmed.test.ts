import { describe, expect, test } from '@jest/globals';
import { startBackgroundWork } from '../../../src/pipeline/background.ts';
import { createVisits } from '../../../src/pipeline/visit/index.ts';
import { erasePatient } from '../../../src/store/changes.ts';
import { readLedger } from '../../../src/store/ledger.ts';
import { findStatus } from '../../../src/store/records.ts';
import { note, pathologyReport } from '../../support/chart.ts';
import { createDatabase, ENGINES } from '../../support/databases.ts';
import type { Faults, PlainFhirServer } from '../../support/plain-fhir-server.ts';
import { until } from '../../support/until.ts';
import { gleason, ID, margins, pass, readAndSync, SMOKES, startWriteBack } from './write-back.ts';

const report = (text: string, extra = {}) => pathologyReport(ID, text, { id: 'report', ...extra });
const start = (engine: (typeof ENGINES)[number], faults?: Faults) =>
  startWriteBack(engine, [report(margins('positive'))], faults);

function loseNextWrite({ faults }: PlainFhirServer, when: 'before saving' | 'after saving') {
  faults.intercept = ({ method }) => {
    if (method === 'GET') return undefined;
    faults.intercept = undefined;
    return when === 'after saving' ? 'dropped-after-saving' : 'dropped';
  };
}

describe.each(ENGINES)('on %s', (engine) => {
  test('adopts a write that was saved though its reply was lost', async () => {
    const { server, sync, standing, writes } = await start(engine);
    loseNextWrite(server, 'after saving');
    expect((await sync()).problem).toBe('unconfirmed');
    expect((await sync()).retryAt).toBeUndefined();
    expect(standing()).toEqual(['Margin positive']);
    expect(writes()).toHaveLength(1);
  });

  test('sends a lost write again only after it has settled, and retracts a late copy', async () => {
    const { server, sync, standing, observations } = await start(engine);
    loseNextWrite(server, 'before saving');
    await sync();
    expect((await sync()).problem).toBe('unconfirmed');
    expect(standing()).toEqual([]);
    pass(6000);
    await sync();
    expect(standing()).toEqual(['Margin positive']);
    server.save({ ...observations()[0], id: 'late' });
    pass(200_000);
    expect((await sync()).retryAt).toBeUndefined();
    expect(standing()).toEqual(['Margin positive']);
  });

  test('retracts a lost write that is no longer wanted', async () => {
    const { server, sync, observations } = await start(engine);
    loseNextWrite(server, 'after saving');
    await sync();
    server.remove('DiagnosticReport', 'report');
    await sync();
    expect(observations().map(({ status }) => status)).toEqual(['entered-in-error']);
  });

  test('holds a lost write where the server will not be searched, and writes the rest', async () => {
    const { server, sync, standing } = await start(engine);
    loseNextWrite(server, 'after saving');
    await sync();
    server.faults.intercept = ({ url }) =>
      url.includes('urn:gleaner') || url.includes('44670-8') ? 403 : undefined;
    server.save(note(ID, SMOKES));
    pass(600_000);
    expect((await sync()).problem).toBe('unconfirmed');
    expect(standing()).toEqual(['30 pack-years', 'Current smoker', 'Margin positive']);
  });

  test('sends ever more rarely to a server that fails every write', async () => {
    const { sync, writes } = await start(engine, { refuseWrites: 500 });
    for (const end = Date.now() + 3_600_000; Date.now() < end;) {
      pass(Date.parse((await sync()).retryAt!) - Date.now() + 10);
    }
    expect(writes()).toHaveLength(8);
  });

  test('undoes an amendment whose reply was lost, when the report changes back', async () => {
    const { server, sync, standing } = await start(engine);
    await sync();
    server.save(report(margins('negative')));
    loseNextWrite(server, 'after saving');
    expect((await sync()).problem).toBe('unavailable');
    server.save(report(margins('positive')));
    await sync();
    expect(standing()).toEqual(['Margin positive']);
  });

  test('follows a report that comes and goes while every update loses its reply', async () => {
    const { server, sync, standing } = await start(engine);
    await sync();
    for (const status of ['entered-in-error', 'final', 'entered-in-error']) {
      server.save(report(margins('positive'), { status }));
      loseNextWrite(server, 'after saving');
      await sync();
      expect(standing()).toEqual(status === 'final' ? ['Margin positive'] : []);
    }
  });

  test('keeps no ledger for a patient who is erased in mid-write', async () => {
    const { sync, gleaner, writes } = await start(engine, { latencyMs: 100 });
    const synced = sync().catch((error) => error.name);
    await until(() => writes().length > 0, undefined, 1);
    await erasePatient(gleaner.db, ID);
    await synced;
    expect(await readLedger(gleaner.db, ID)).toEqual([]);
  });

  test('R7: a backfill and eight hooks write once to a server that drops identifiers and a reply', async () => {
    const chart = [report(`${gleason('3+4')}\nSurgical margins: positive.`)];
    const faults = { dropIdentifier: true, latencyMs: 5 };
    const { server, sync, open, gleaner, standing, writes } = await startWriteBack(
      engine,
      chart,
      faults,
    );
    loseNextWrite(server, 'after saving');
    const services = [await open(), await open()];
    await Promise.all(services.map(startBackgroundWork));
    const hooks = services.flatMap((service) => {
      const visit = createVisits(service, service.fhir!);
      return [1, 2, 3, 4].map(() => visit({ patientId: ID, startedAt: performance.now() }));
    });
    await Promise.all([sync(), ...hooks]);
    await until(async () => (await findStatus(gleaner.db, ID))?.sync_due === null);
    expect(standing()).toEqual([
      'Gleason 3+4=7',
      'Grade group 2',
      'Margin positive',
      'Pattern 3',
      'Pattern 4',
    ]);
    expect(writes()).toHaveLength(5);
  });

  test('R8: a second run creates nothing on a server that caches searches', async () => {
    const { sync, writes } = await start(engine, { staleSearchMs: 60_000 });
    await sync();
    await sync();
    expect(writes()).toHaveLength(1);
  });

  test('R8: a cached search hides neither a lost write nor the chart from a new store', async () => {
    const { server, sync, writes, open } = await start(engine, { staleSearchMs: 60_000 });
    loseNextWrite(server, 'after saving');
    await sync();
    pass(6000);
    expect((await sync()).retryAt).toBeUndefined();
    await readAndSync(await open(await createDatabase(engine)));
    expect(writes()).toHaveLength(1);
  });
});
