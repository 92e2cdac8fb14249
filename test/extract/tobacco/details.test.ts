import { expect, test } from '@jest/globals';
import { extractFindings } from '../../../src/extract/index.ts';
import { NOTE_DATE } from './summary.ts';

const read = (text) => extractFindings({ text, date: NOTE_DATE }, {});

// The patient's history takes a derived year with no range for the note's own anniversary.
test.each([
  ['14 years ago', '2012', 'derived', undefined],
  ['14.5 years ago', '2011-12', 'derived', undefined],
  ['about 14 years ago', '2012', 'derived', ['2011', '2013']],
  ['last year', '2025', 'derived', ['2025', '2025']],
  ['last summer', '2025', 'derived', ['2025', '2025']],
  ['in 2012', '2012', 'stated', undefined],
  ['in the late 1980s', '1988', 'stated', ['1987', '1989']],
])('a quit %s is %s, %s', (when, ...expected) => {
  const { value, basis, range } = read(`Quit smoking ${when}.`).quitDate;
  expect([value, basis, range]).toEqual(expected);
});

test.each([
  ['Smokes 1 ppd.', 1],
  ['Smoked 2 ppd for 20 years, now down to half a pack.', 0.5],
  ['Used to smoke 2 ppd. Still smokes.', undefined],
  ['Former smoker, 1 ppd.', undefined],
])('the present rate in %j is %s', (text, rate) => {
  expect(read(text).currentPacksPerDay?.value).toBe(rate);
});

test.each([
  ['Smokes 10 cigarettes a day.', 'daily'],
  ['Smokes at weekends.', 'some-days'],
  ['Current smoker.', undefined],
])('the frequency in %j is %s', (text, frequency) => {
  expect(read(text).smokingStatus.frequency).toBe(frequency);
});

test('a start age is kept for a history that knows the date of birth', () => {
  expect(read('Has smoked since age 17.').startAge).toMatchObject({ value: 17, basis: 'stated' });
});
