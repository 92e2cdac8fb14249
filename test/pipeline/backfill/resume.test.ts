import { describe, expect, test } from '@jest/globals';
import { erase } from '../../../src/pipeline/erase.ts';
import { condition, note, patient, recordedStatus } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { backfill, decisions, ndjson, openSite, SMOKER, wholeExport } from './site.ts';

const exportOf = (id: string) =>
  wholeExport({
    'Patient.ndjson': ndjson(patient({ id })),
    'DocumentReference.ndjson': ndjson(note(id, SMOKER)),
  });

const sightings = ({ db }) => db.selectFrom('sightings').selectAll().execute();

describe.each(ENGINES)('on %s', (engine) => {
  async function openSiteToStop() {
    const site = await openSite(engine, { GLEANER_WRITE_BACK: 'no' });
    async function stopAt(stage: string, request) {
      const gleaner = await site.reopen();
      const onProgress = ({ name }) => name === stage && void gleaner.tasks.stop();
      expect((await backfill(gleaner, request, { onProgress })).state).toBe('stopped');
    }
    return { ...site, stopAt };
  }

  test('a run that resumes after another has finished still settles its patients', async () => {
    const { gleaner, stopAt } = await openSiteToStop();
    const first = exportOf('a');
    await stopAt('Files', first);
    await backfill(gleaner, exportOf('b'));
    await backfill(gleaner, first);
    expect(await decisions(gleaner)).toEqual({ a: 'due', b: 'due' });
    expect(await sightings(gleaner)).toEqual([]);
  });

  test('a run that resumes after another has finished still knows of a damaged record', async () => {
    const { gleaner, saveAll, stopAt } = await openSiteToStop();
    saveAll(patient({ id: 'a' }), note('a', SMOKER), {
      ...condition('a'),
      code: { coding: 'C34' },
    });
    await stopAt('Procedure', { full: true });
    await backfill(gleaner, wholeExport({}));
    await backfill(gleaner);
    expect(await decisions(gleaner)).toEqual({ a: 'unchecked' });
  });

  test("erasing a patient removes what a stopped run listed of them, and nobody else's", async () => {
    const { gleaner, saveAll, stopAt } = await openSiteToStop();
    for (const id of ['a', 'b']) {
      saveAll(patient({ id }), { ...condition(id), id: `of-${id}` });
    }
    saveAll(
      { ...condition('a'), code: { coding: 'C34' } },
      { ...condition('c'), code: { coding: 'C34' } },
    );
    await stopAt('Procedure', { full: true });
    const listed = async () =>
      (await sightings(gleaner)).map(({ reference }) => reference.replace(/^\S+ /, '')).sort();
    expect(await listed()).toEqual(
      expect.arrayContaining([
        'Condition/of-a',
        'Patient/a',
        'Patient/a damaged',
        'Patient/c damaged',
      ]),
    );
    for (const id of ['a', 'c']) expect(await erase(gleaner, id, 'operator')).toBe(true);
    expect(await listed()).toEqual(['Condition/of-b', 'Patient/b']);
  });

  test('a run that has passed an erased diagnosis does not settle its patient', async () => {
    const { gleaner, saveAll, stopAt } = await openSiteToStop();
    saveAll(patient({ id: 'a' }), patient({ id: 'b' }), note('a', SMOKER), note('b', SMOKER));
    saveAll(condition('a'), recordedStatus('a', 'former'));
    await stopAt('Procedure', { full: true });
    await erase(gleaner, 'a', 'operator');
    await backfill(gleaner);
    expect(await decisions(gleaner)).toEqual({ a: 'unchecked', b: 'due' });
    await backfill(gleaner, { full: true });
    expect(await decisions(gleaner)).toEqual({ a: 'excluded', b: 'due' });
  });

  test('a run of recent changes does not settle an erased patient', async () => {
    const { gleaner, saveAll } = await openSite(engine, { GLEANER_WRITE_BACK: 'no' });
    saveAll(patient({ id: 'a' }), note('a', SMOKER));
    await backfill(gleaner);
    await erase(gleaner, 'a', 'operator');
    saveAll(patient({ id: 'a' }), note('a', SMOKER));
    await backfill(gleaner);
    expect(await decisions(gleaner)).toEqual({ a: 'unchecked' });
  });

  test('what a stopped run had listed is forgotten once its source starts afresh', async () => {
    const { gleaner, stopAt } = await openSiteToStop();
    const source = exportOf('a');
    await stopAt('Files', source);
    expect(await sightings(gleaner)).toHaveLength(1);
    await backfill(gleaner, { ...source, restart: true });
    expect(await sightings(gleaner)).toEqual([]);
  });
});
