import { addDays } from '../../../src/clinical/calendar.ts';
import { decideScreening } from '../../../src/clinical/screening/decision.ts';
import { GUIDELINES } from '../../../src/clinical/screening/guidelines.ts';
import * as chart from '../../support/chart.ts';
import { entered, factsOf, flagged, PATIENT_ID as id } from '../../support/record.ts';
import { read, recordOf, reviewed } from '../../support/record.ts';

const TODAY = '2026-06-15';
const decide = (record, options = {}) =>
  decideScreening(record, { guideline: GUIDELINES.uspstf, today: TODAY, ...options });
const notes = (byDate: Record<string, string>) =>
  Object.entries(byDate).map(([date, text]) => read(date, text));
const heavy = () => notes({ '2026-05-01': 'Current smoker, 44 pack-years.' });

describe('the smoking history', () => {
  test.each([
    ['exactly twenty', { '2026-05-01': 'Current smoker, 20 pack-years.' }, 'due', []],
    ['well under twenty', { '2026-05-01': 'Smokes 1 ppd, 12 pack-years.' }, 'not-eligible', []],
    ['never', { '2026-05-01': 'Never smoked.' }, 'not-eligible', []],
    ['silence', { '2026-05-01': 'Knee pain.' }, 'no-history', []],
    ['no amount', { '2026-05-01': 'Current smoker.' }, 'history-needed', ['pack-years']],
    [
      'a range across twenty',
      { '2026-05-01': 'Current smoker, 18-22 pack-years.' },
      'history-needed',
      ['pack-years'],
    ],
    [
      'a lower bound under twenty',
      { '2026-05-01': 'Current smoker, more than 10 pack-years.' },
      'history-needed',
      ['pack-years'],
    ],
    [
      'an old total and more smoking at no stated rate',
      { '2016-05-01': 'Current smoker, 14 pack-years.', '2026-05-01': 'Still smoking.' },
      'history-needed',
      ['pack-years'],
    ],
    [
      'an old total and more smoking at a known rate',
      { '2016-05-01': 'Smokes 1 ppd, 14 pack-years.', '2026-05-01': 'Still smokes 1 ppd.' },
      'due',
      [],
    ],
    [
      'an old total and more smoking, with only a past rate',
      {
        '2016-05-01': 'Current smoker, 14 pack-years. Smoked 2 ppd in the past.',
        '2026-05-01': 'Still smokes. Smoked 2 ppd in the past.',
      },
      'history-needed',
      ['pack-years'],
    ],
    [
      'no quit date',
      { '2026-05-01': 'Former smoker, 44 pack-years.' },
      'history-needed',
      ['quit-date'],
    ],
    [
      'no quit date, but smoking on record in time',
      { '2019-05-01': 'Current smoker, 44 pack-years.', '2026-05-01': 'Nonsmoker.' },
      'due',
      [],
    ],
    [
      'smoking on record only long ago',
      { '2005-05-01': 'Current smoker, 24 pack-years.' },
      'history-needed',
      ['quit-date'],
    ],
    [
      'a quit year that straddles fifteen years',
      { '2026-05-01': 'Former smoker, 44 pack-years, quit in 2011.' },
      'history-needed',
      ['quit-date'],
    ],
    [
      'a long-ago quit with no amount',
      { '2026-05-01': 'Former smoker, quit in 1990.' },
      'not-eligible',
      [],
    ],
    ['a quit age', { '2026-05-01': 'Quit smoking at age 58 after 30 pack-years.' }, 'due', []],
    [
      'a relapse',
      { '2015-05-01': 'Quit smoking in 2001, 25 pack-years.', '2026-05-01': 'Current smoker.' },
      'due',
      [],
    ],
  ])('%s', (_, byDate, outcome, missing) => {
    expect(decide(recordOf(notes(byDate)))).toMatchObject({ outcome, missing });
  });

  test('screening stops on the day that fifteen smoke-free years are complete', () => {
    const record = recordOf(notes({ '2026-01-05': 'Quit smoking 6/16/2011. 44 pack-years.' }));
    expect(decide(record)).toMatchObject({ outcome: 'due', holdsUntil: '2026-06-16' });
    expect(decide(record, { today: '2026-06-16' }).outcome).toBe('not-eligible');
    expect(decide(record, { today: '2026-06-16', guideline: GUIDELINES.acs }).outcome).toBe('due');
  });

  test('the highest total stands, and the later records show as conflicts', () => {
    const { outcome, history } = decide(
      recordOf([
        ...notes({ '2020-01-05': 'Current smoker, 44 pack-years.' }),
        ...notes({ '2023-01-05': 'Current smoker, 9 pack-years.', '2026-01-05': 'Never smoked.' }),
      ]),
    );
    expect([outcome, history.status, history.packYears.low]).toEqual(['due', 'former', 44]);
    expect(history.conflicts.map(({ kind }) => kind)).toEqual([
      'never-after-smoking',
      'lower-total',
    ]);
  });

  test.each(['unread', 'unreadable'])('an %s document is not "no history"', (state) => {
    const record = recordOf([read('2026-05-01', '', { state })]);
    expect(decide(record)).toMatchObject({
      outcome: 'history-needed',
      missing: ['smoking-status'],
    });
  });

  test('an outcome that hangs on a flagged value waits for a person', () => {
    const doubtful = flagged(heavy()[0], 'packYears');
    expect(decide(recordOf([doubtful])).missing).toEqual(['review', 'pack-years']);
    expect(decide(recordOf([doubtful, ...heavy()])).outcome).toBe('due');
    const corrections = [reviewed('2026-06-01', doubtful, 'packYears', 'confirm')];
    expect(decide(recordOf([doubtful], { corrections })).outcome).toBe('due');
  });

  test("a person's word outranks what is dated before it, and nothing after", () => {
    const corrections = [entered('2026-06-01', { smokingStatus: 'never' })];
    expect(decide(recordOf(heavy(), { corrections })).outcome).toBe('not-eligible');
    const later = notes({ '2026-06-10': 'Admits to smoking 1 ppd for 40 years.' });
    expect(decide(recordOf([...heavy(), ...later], { corrections })).outcome).toBe('due');
  });

  test('a rejected value stays out of every note that copies its words', () => {
    const copies = [...heavy(), read('2026-06-01', 'Knee pain.\nCurrent smoker, 44 pack-years.')];
    const corrections = [reviewed('2026-05-02', copies[0], 'packYears', 'reject')];
    expect(decide(recordOf(copies, { corrections })).missing).toEqual(['pack-years']);
  });
});

describe('exclusions', () => {
  const icd = (code) => ({ coding: [{ system: 'http://hl7.org/fhir/sid/icd-10-cm', code }] });
  const verified = (code) => ({ verificationStatus: { coding: [{ code }] } });
  const on = (date, extra = {}) => ({ date, ...extra });

  test.each([
    ['a CT 364 days ago', chart.procedure(id, undefined, on(addDays(TODAY, -364))), 'recent-ct'],
    ['a CT a year ago', chart.procedure(id, undefined, on('2025-06-15')), undefined],
    ['a CT not done', chart.procedure(id, undefined, on(TODAY, { status: 'not-done' })), undefined],
    ['a CT by name', chart.procedure(id, { text: 'CT CHEST WO CONTRAST' }, on(TODAY)), 'recent-ct'],
    ['a head CT', chart.procedure(id, { text: 'CT head' }, on(TODAY)), undefined],
    [
      'a guided biopsy',
      chart.procedure(id, { text: 'CT-guided lung biopsy' }, on(TODAY)),
      undefined,
    ],
    ['an order', chart.order(id), 'on-order'],
    ['a revoked order', chart.order(id, undefined, { status: 'revoked' }), undefined],
    ['a draft order', chart.order(id, undefined, { status: 'draft' }), undefined],
    ['lung cancer', chart.condition(id, icd('C34.90')), 'lung-cancer'],
    ['refuted cancer', chart.condition(id, undefined, verified('refuted')), undefined],
    ['provisional cancer', chart.condition(id, undefined, verified('provisional')), undefined],
    ['a family history', chart.condition(id, { text: 'Family history of lung cancer' }), undefined],
    ['another cancer', chart.condition(id, icd('C61')), undefined],
    ['hospice', chart.procedure(id, { text: 'Hospice care' }, on('2026-04-01')), 'hospice'],
    [
      'hospice long ago',
      chart.procedure(id, { text: 'Hospice care' }, on('2021-04-01')),
      undefined,
    ],
  ])('%s', (_, resource, exclusion) => {
    const { outcome, exclusions } = decide(recordOf(heavy(), { facts: factsOf(resource) }));
    expect([outcome, ...exclusions]).toEqual(exclusion ? ['excluded', exclusion] : ['due']);
  });

  test.each([
    ['1976-06-16', 'uspstf', 'excluded'],
    ['1976-06-15', 'uspstf', 'due'],
    ['1945-06-16', 'uspstf', 'due'],
    ['1945-06-15', 'uspstf', 'excluded'],
    ['1948-06-16', 'medicare', 'due'],
    ['1948-06-15', 'medicare', 'excluded'],
    [undefined, 'uspstf', 'history-needed'],
  ])('born %s, under %s: %s', (birthDate, name, outcome) => {
    const record = recordOf(heavy(), { demographics: { birthDate, deceased: false } });
    expect(decide(record, { guideline: GUIDELINES[name] }).outcome).toBe(outcome);
  });
});

test('R20: the time of a status record is never a quit date', () => {
  const undated = { effectiveDateTime: undefined };
  const facts = factsOf(
    chart.recordedStatus(id, 'former', { ...undated, issued: '2024-02-01T09:00:00Z' }),
    chart.recordedStatus(id, 'current', {
      ...undated,
      effectivePeriod: { start: '1985', end: '2019' },
    }),
  );
  const { status, lastSmoked } = decide(recordOf([], { facts })).history;
  expect(status).toBe('former');
  expect(lastSmoked).toMatchObject({ earliest: '2019-01-01', quits: [] });
});
