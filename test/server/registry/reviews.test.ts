import { describe, expect, test } from '@jest/globals';
import * as build from '../../../src/demo/patients/resources.ts';
import { refreshSummaries } from '../../../src/pipeline/summaries/index.ts';
import { monthsAgo, note, pathologyReport, patient, today } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { storeResources } from '../../support/stored-charts.ts';
import { DOUBTFUL_GRADE, DOUBTFUL_SMOKER, startRegistry } from './support.ts';

const REPORT = pathologyReport('p', DOUBTFUL_GRADE, { id: 'r', date: '2024-05-06' });
const GRADE = { patientId: 'p', reference: 'DiagnosticReport/r', key: 'gleason' };
const STATUS = { patientId: 'p', reference: 'DocumentReference/first', key: 'smokingStatus' };
const NOTE = note('p', DOUBTFUL_SMOKER, { id: 'first', date: monthsAgo(3) });
const linesOf = (text: string) =>
  text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));

describe.each(ENGINES)('on %s', (engine) => {
  test('asks once about a grade, and counts it after the verdict', async () => {
    const { get, judge, trail } = await startRegistry(engine, REPORT);
    expect((await get('reviews')).rows).toMatchObject([{ finding: 'gleason', value: '3+4' }]);
    expect((await get('cases')).rows).toMatchObject([{ gradeGroup: null, needsReview: 1 }]);

    expect((await judge(GRADE, 'correct', '9+9')).status).toBe(422);
    expect((await judge(GRADE, 'correct', '4+4')).status).toBe(204);
    expect((await get('reviews')).rows).toEqual([]);
    expect((await get('cases')).rows).toMatchObject([{ gradeGroup: 4, needsReview: 0 }]);
    expect((await trail('p')).map(({ action }) => action)).toEqual(
      expect.arrayContaining(['registry.view-source', 'correct']),
    );
  });

  test('asks once about words that are copied forward', async () => {
    const copy = note('p', DOUBTFUL_SMOKER, { date: monthsAgo(2) });
    const { get, judge } = await startRegistry(engine, patient({ id: 'p' }), NOTE, copy);
    expect((await get('reviews')).rows).toMatchObject([{ reference: STATUS.reference }]);
    await judge(STATUS, 'confirm');
    expect((await get('reviews')).total).toBe(0);
    expect((await get('worklist')).rows).toMatchObject([{ status: 'former', outcome: 'due' }]);
  });

  test('keeps a dismissed document off the queue until it changes', async () => {
    const broken = (data: string) => note('p', { contentType: 'text/plain', data }, { id: 'n' });
    const { gleaner, get, post } = await startRegistry(engine, broken('%%%'));
    expect((await get('reviews?topic=unreadable')).total).toBe(1);
    await post('dismissals', { patientId: 'p', reference: 'DocumentReference/n' });
    expect((await get('reviews')).total).toBe(0);
    await storeResources(gleaner, [broken('%%%%')]);
    await refreshSummaries(gleaner);
    expect((await get('reviews')).total).toBe(1);
  });

  test('takes a verdict on causes of death that are recorded as Observations', async () => {
    const cause = build.causeOfDeath(
      { id: 'c', patientId: 'p', date: today() },
      'Possible lung cancer',
      1,
    );
    const { get, judge } = await startRegistry(engine, cause);
    expect((await get('reviews')).rows).toMatchObject([{ topic: 'death', value: 'C34.9' }]);
    await judge(
      { patientId: 'p', reference: 'Observation/c', key: 'causeCode' },
      'correct',
      'c341',
    );
    expect((await get('deaths')).rows).toMatchObject([{ code: 'C34.1', needsReview: 0 }]);
    expect((await get('reviews')).total).toBe(0);
  });

  test('exports verdicts as labels of the text that was seen', async () => {
    const { call, judge } = await startRegistry(engine, REPORT, NOTE);
    await judge(GRADE, 'correct', '4+4');
    await judge({ ...GRADE, key: 'margin' }, 'confirm');
    await judge({ ...GRADE, key: 'pN' }, 'reject');
    // What is true today is no label for the note.
    await judge(STATUS, 'correct', 'current');
    expect(linesOf((await call('exports/labels.jsonl')).body)).toEqual([
      {
        id: GRADE.reference,
        text: DOUBTFUL_GRADE,
        date: '2024-05-06',
        kind: 'pathology',
        expect: { gleason: '4+4', margin: 'negative', pN: null },
      },
    ]);
  });

  test('leaves out, and counts, a document that has changed since its review', async () => {
    const { call, judge, fhir } = await startRegistry(engine, REPORT);
    await judge(GRADE, 'confirm');
    fhir.save(pathologyReport('p', DOUBTFUL_GRADE.replace('3+4', '4+4'), { id: 'r' }));
    const { body, headers } = await call('exports/labels.jsonl');
    expect([body, headers.get('gleaner-left-out')]).toEqual(['', '1']);
  });
});
