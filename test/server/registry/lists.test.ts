import { describe, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { addDays } from '../../../src/clinical/calendar.ts';
import * as build from '../../../src/demo/patients/resources.ts';
import { saveFeedback } from '../../../src/store/feedback.ts';
import { CONCEPTS, monthsAgo, note, pathologyReport, patient } from '../../support/chart.ts';
import { procedure, today } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { DOUBTFUL_GRADE, RESTRICTED, SMOKER, startRegistry } from './support.ts';

const named = (id: string, text: string) => patient({ id, name: [{ text }] });
const ids = ({ rows }: any) => rows.map((row: any) => row.patientId);

const CLINIC = [
  named('due', 'Zoë O’Testley'),
  note('due', SMOKER),
  build.appointment({ id: 'visit', patientId: 'due', date: addDays(today(), 3) }, 'Visit'),
  named('vague', 'Yves Madeup'),
  note('vague', 'Former smoker.'),
  named('scanned', 'Xia Notreal'),
  note('scanned', 'Current smoker, 50 pack-years.'),
  procedure('scanned', CONCEPTS.chestCt, { date: monthsAgo(2) }),
  named('never', '=HYPERLINK("x") Formula'),
  note('never', 'Never smoker.'),
];

function resection(id: string, surgeon: string, date: string, findings: string) {
  const text = `Radical prostatectomy: adenocarcinoma, Gleason score 3+4=7. ${findings}`;
  const actor = { reference: `Practitioner/${surgeon}`, display: `Dr ${surgeon}` };
  return [
    pathologyReport(id, text, { date }),
    procedure(id, CONCEPTS.prostatectomy, { date, performer: [{ actor }] }),
  ];
}

describe.each(ENGINES)('on %s', (engine) => {
  test('filters, sorts, searches and pages the worklist', async () => {
    const { get } = await startRegistry(engine, ...CLINIC);
    const expected = {
      'view=due': ['due'],
      'view=history-needed': ['vague'],
      'view=screened': ['scanned'],
      'view=cessation': ['due'],
      'view=ever-smoked': ['vague', 'scanned', 'due'],
      'order=pack-years': ['scanned', 'due', 'never', 'vague'],
      'offset=1&limit=2': ['vague', 'scanned'],
      "search=o'testley ZOE": ['due'],
      'search=m_d': [],
    };
    for (const [query, patients] of Object.entries(expected)) {
      expect([query, ids(await get(`worklist?${query}`))]).toEqual([query, patients]);
    }
    expect(await get('worklist?view=due')).toMatchObject({
      total: 1,
      counts: { due: 1, 'history-needed': 1, screened: 1, cessation: 1, 'ever-smoked': 3, all: 4 },
      rows: [{ status: 'current', packYears: 'at least 35', outcome: 'due' }],
    });
  });

  test('names the cause of a wrong filter', async () => {
    const { call } = await startRegistry(engine);
    const causes = {
      'worklist?view=soon': 'view',
      'worklist?veiw=due': 'veiw',
      'worklist?limit=5000': 'limit',
      'quality?fromYear=last': 'fromYear',
      'cases?surgeon=%00': 'Control characters',
    };
    for (const [path, cause] of Object.entries(causes)) {
      const error = expect.stringContaining(cause);
      expect(await call(path)).toMatchObject({ status: 400, body: { error } });
    }
  });

  test('exports a list that a spreadsheet will not run', async () => {
    const { call } = await startRegistry(engine, ...CLINIC);
    const { body, headers } = await call('exports/worklist.csv');
    expect(headers.get('content-disposition')).toBe(`attachment; filename=worklist-${today()}.csv`);
    expect(parse(body, { columns: true })).toMatchObject([
      { name: `'=HYPERLINK("x") Formula`, smoking_status: 'never' },
      { decision: 'history-needed', reasons: 'pack-years quit-date' },
      { decision: 'excluded', last_ct: monthsAgo(2) },
      { name: 'Zoë O’Testley', pack_years_at_least: '35', pack_years_at_most: '' },
    ]);
  });

  test('records who saw which patient, and not what was searched for', async () => {
    const { get, trail } = await startRegistry(engine, ...CLINIC);
    await get('worklist?search=testley');
    await get('patients/due');
    await get('exports/worklist.csv?view=due');
    await get('quality');
    await get('operations');
    expect((await trail()).map((e) => [e.action, e.patient_id, e.detail])).toEqual([
      ['registry.view', null, 'worklist view=all search order=name offset=0 limit=50'],
      ['registry.listed', 'due', 'worklist'],
      ['registry.view-patient', 'due', null],
      ['registry.export', null, 'worklist view=due order=name'],
      ['registry.view', null, 'quality'],
      ['registry.view', null, 'operations'],
    ]);
  });

  test('takes a missing history, and moves the patient at once', async () => {
    const { get, post } = await startRegistry(engine, ...CLINIC);
    const history = { smokingStatus: 'former', packYears: 28, quitDate: monthsAgo(30) };
    expect((await post('patients/vague/smoking-history', history)).status).toBe(204);
    expect(ids(await get('worklist?view=due'))).toEqual(['vague', 'due']);
  });

  test('answers for a restricted chart or document as if it did not exist', async () => {
    const { call, post } = await startRegistry(
      engine,
      patient({ id: 'closed', ...RESTRICTED }),
      note('closed', SMOKER, { id: 'plain' }),
      patient({ id: 'open' }),
      note('open', SMOKER, { id: 'secret', ...RESTRICTED }),
    );
    const replies = await Promise.all([
      call('patients/closed'),
      post('patients/closed/smoking-history', { smokingStatus: 'never' }),
      call('source?patientId=closed&reference=DocumentReference/plain'),
      call('source?patientId=open&reference=DocumentReference/plain'),
      call('source?patientId=open&reference=DocumentReference/secret'),
      call('source?reference=DocumentReference/secret'),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 404, 404, 404]);
    expect((await call('patients/open')).body.smoking.statements).toEqual([]);
  });

  test('gives margin rates by surgeon, year and stage, without the unknown', async () => {
    const { get } = await startRegistry(
      engine,
      ...resection('1', 'a', '2022-03-01', 'pT2c pN0. Margins negative.'),
      ...resection('2', 'a', '2022-04-01', 'pT2 pN0. Margins positive.'),
      ...resection('3', 'a', '2023-05-01', 'pT3a pN0. Margins positive.'),
      ...resection('4', 'b', '2023-06-01', 'pT3b pN0.'),
      pathologyReport('5', DOUBTFUL_GRADE, { date: '2023-07-01' }),
    );
    const half = { value: 0.5, low: expect.closeTo(0.0945, 3), high: expect.closeTo(0.9055, 3) };
    expect(await get('quality')).toMatchObject({
      overall: { cases: 5, unknown: 1, pT2: { count: 1, of: 3 }, pT3: { count: 1, of: 1 } },
      needsReview: 1,
      bySurgeon: [
        { label: 'Dr a', pT2: { count: 1, of: 2, rate: half } },
        { label: 'Dr b', unknown: 1, all: { of: 0, rate: null } },
        { label: 'Unknown', cases: 1 },
      ],
      byYear: [
        { label: '2022', cases: 2 },
        { label: '2023', cases: 3 },
      ],
      grades: [0, 4, 0, 0, 0, 1].map((cases) => ({ cases })),
      stages: [3, 1, 1, 0].map((cases) => ({ cases })),
      documented: { all: { count: 4, of: 5 }, margin: { count: 4 }, stage: { count: 5 } },
    });
    const filter = 'surgeon=Practitioner/a&fromYear=2023';
    expect(ids(await get(`cases?${filter}`))).toEqual(['3']);
    expect(await get(`exports/margins.csv?${filter}`)).toContain(
      'surgeon,Dr a,pT3,1,1,1.0000,0.2065',
    );
  });

  test('counts what became of cards', async () => {
    const { gleaner, get } = await startRegistry(engine);
    const topic = 'screeningDue';
    for (const id of ['a', 'b', 'c']) {
      await gleaner.audit({ actor: 'ehr', action: 'card', patientId: 'p', card: { id, topic } });
    }
    const given_at = new Date().toISOString();
    const feedback = { patient_id: 'p', topic, comment: null, silent_until: null, given_at };
    await saveFeedback(gleaner.db, {
      ...feedback,
      card_id: 'a',
      outcome: 'accepted',
      reason: null,
    });
    await saveFeedback(gleaner.db, {
      ...feedback,
      card_id: 'b',
      outcome: 'overridden',
      reason: 'declined',
    });
    expect((await get('operations')).cards).toMatchObject([
      { shown: 3, accepted: 1, overridden: 1, reasons: [{ label: 'Patient declined', cards: 1 }] },
    ]);
    expect(await get('exports/cards.csv')).toBe(
      'topic,shown,accepted,overridden\r\nscreeningDue,3,1,1\r\n',
    );
  });
});
