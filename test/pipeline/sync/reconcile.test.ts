import { describe, expect, test } from '@jest/globals';
import { readAudit } from '../../../src/store/audit.ts';
import { findStatus } from '../../../src/store/records.ts';
import { monthsAgo, note, pathologyReport, recordedPackYears } from '../../support/chart.ts';
import { createDatabase, ENGINES } from '../../support/databases.ts';
import { gleason, ID, margins, readAndSync, SMOKES, startWriteBack } from './write-back.ts';

const report = (text: string, extra = {}) => pathologyReport(ID, text, { id: 'report', ...extra });
const NOTHING = { created: 0, amended: 0, retracted: 0 };

describe.each(ENGINES)('on %s', (engine) => {
  test('posts each value once, plainly, and asks nothing more on a rerun', async () => {
    const chart = [note(ID, SMOKES, { date: monthsAgo(9) }), note(ID, SMOKES)];
    const { sync, standing, writes, observations, gleaner } = await startWriteBack(engine, chart);
    expect(await sync()).toEqual({ counts: { ...NOTHING, created: 2 } });
    expect(await sync()).toEqual({ counts: NOTHING });
    expect(standing()).toEqual(['30 pack-years', 'Current smoker']);
    expect(observations()[0].effectiveDateTime).toContain(monthsAgo(9));
    expect(writes().map(({ url, headers }) => [url, headers['if-none-exist']])).toEqual([
      ['Observation', undefined],
      ['Observation', undefined],
    ]);
    expect(await findStatus(gleaner.db, ID)).toMatchObject({ sync_due: null, sync_problem: null });
    expect((await readAudit(gleaner.db, { patientId: ID }).next()).value.action).toBe('write-back');
  });

  test('amends in place when a report is amended', async () => {
    const { server, sync, observations, standing, writes } = await startWriteBack(engine, [
      report(margins('positive')),
    ]);
    await sync();
    server.save(report(margins('negative'), { status: 'amended' }));
    await sync();
    expect(standing()).toEqual(['Margin negative']);
    expect(observations().map(({ status }) => status)).toEqual(['amended']);
    expect(writes().at(-1)).toMatchObject({ method: 'PUT', headers: { 'if-match': 'W/"1"' } });
  });

  test('R5: a replacement withdraws the old value, and a draft gives none', async () => {
    const type = { coding: [{ system: 'http://loinc.org', code: '11526-1' }] };
    const old = note(ID, margins('positive'), { type });
    const { server, sync, standing } = await startWriteBack(engine, [old]);
    await sync();
    expect(standing()).toEqual(['Margin positive']);
    const relatesTo = [
      { code: 'replaces' as const, target: { reference: `DocumentReference/${old.id}` } },
    ];
    server.save(note(ID, margins('negative'), { type, relatesTo }));
    server.save(note(ID, SMOKES, { docStatus: 'preliminary' }));
    server.save(note(ID, { contentType: 'application/pdf' }, { docStatus: 'preliminary' }));
    expect((await sync()).problem).toBeUndefined();
    expect(standing()).toEqual(['Margin negative']);
  });

  test.each(['entered-in-error', 'superseded', 'deleted'] as const)(
    'retracts the values of a note that is %s, and restores them with it',
    async (status) => {
      const source = note(ID, SMOKES);
      const { server, sync, standing, observations } = await startWriteBack(engine, [source]);
      await sync();
      if (status === 'deleted') server.remove('DocumentReference', source.id);
      else server.save({ ...source, status });
      expect(await sync()).toEqual({ counts: { ...NOTHING, retracted: 2 } });
      expect(standing()).toEqual([]);
      server.save(source);
      await sync();
      expect(standing()).toEqual(['30 pack-years', 'Current smoker']);
      expect(observations()).toHaveLength(2);
    },
  );

  test("leaves someone else's equal Observation alone", async () => {
    const source = note(ID, '30 pack-years.');
    const { server, sync } = await startWriteBack(engine, [source]);
    const theirs = server.save(recordedPackYears(ID, 30));
    await sync();
    server.save({ ...source, status: 'entered-in-error' });
    await sync();
    expect(server.search(`Observation?_id=${theirs.id}`)).toEqual([theirs]);
  });

  test("changes nothing under an id that has passed to someone else's Observation", async () => {
    const source = note(ID, SMOKES);
    const { server, sync, observations } = await startWriteBack(engine, [source]);
    await sync();
    const theirs = observations().map(({ id }, index) =>
      server.save(recordedPackYears(index === 0 ? ID : 'another', 12, { id })),
    );
    server.save({ ...source, status: 'entered-in-error' });
    await sync();
    expect(observations()).toEqual(theirs);
  });

  test('retracts its own Observation from a server that dropped every mark', async () => {
    const { server, sync, observations, standing } = await startWriteBack(engine, [
      report(margins('positive')),
    ]);
    await sync();
    server.save({
      ...observations()[0],
      identifier: undefined,
      note: undefined,
      device: undefined,
    });
    server.remove('DiagnosticReport', 'report');
    await sync();
    expect(standing()).toEqual([]);
  });

  test.each(['struck out', 'deleted'])(
    'does not put back what a person %s, but writes a different value',
    async (action) => {
      const { server, sync, observations, standing } = await startWriteBack(engine, [
        report(margins('positive')),
      ]);
      await sync();
      const [written] = observations();
      if (action === 'deleted') server.remove('Observation', written.id!);
      else server.save({ ...written, status: 'entered-in-error' });
      for (const status of ['entered-in-error', 'final']) {
        server.save(report(`\n${margins('positive')}`, { status }));
        await sync();
        expect(standing()).toEqual([]);
      }
      server.save(report(margins('negative')));
      await sync();
      expect(standing()).toEqual(['Margin negative']);
    },
  );

  test('a new store adopts what stands, corrects it, retracts spares and revives nothing', async () => {
    const chart = [report(`${gleason('3+4')}\nSurgical margins: positive.`)];
    const { server, sync, observations, standing, open } = await startWriteBack(engine, chart);
    await sync();
    const [score, margin] = [observations()[0], observations().at(-1)];
    server.save({ ...score, id: 'spare' });
    server.save({ ...margin, status: 'entered-in-error' });
    server.save(report(`${gleason('4+3')}\nSurgical margins: positive.`));
    const { counts } = await readAndSync(await open(await createDatabase(engine)));
    expect(counts).toEqual({ created: 0, amended: 4, retracted: 1 });
    expect(standing()).toEqual(['Gleason 4+3=7', 'Grade group 3', 'Pattern 3', 'Pattern 4']);
  });
});
