import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { isRight } from '../../../src/cli/evaluate/judge.ts';
import { keyNamed, readLabel, SCORED_KEYS, spellLabel } from '../../../src/cli/labels/keys.ts';
import { seeded } from '../../support/seeded.ts';

test.each([
  ['gleason', '4 + 3 = 7', '4+3'],
  ['gleason', 'Gleason 9 (4+5)', '4+5'],
  ['gleason', '7=3+4', '3+4'],
  ['gleasonScore', '4+3', 7],
  ['gleasonScore', '7.0', 7],
  ['gradeGroup', 'GG 3', 3],
  ['ajccEdition', '8th', 8],
  ['pT', 'pT3a', 'T3a'],
  ['pT', ' YPT3B ', 'T3b'],
  ['pT', '2c', 'T2c'],
  ['pN', 'pNx', 'NX'],
  ['pN', 'pN0(i+)', 'N0'],
  ['pN', 0, 'N0'],
  ['stageGroup', 'Stage iiib', 'IIIB'],
  ['specimen', 'TURP', 'turp'],
  ['margin', 'POSITIVE', 'positive'],
  ['margin', 'No', 'negative'],
  ['margin', 'R1', 'positive'],
  ['margin', '+', 'positive'],
  ['margin', '-', undefined],
  ['seminalVesicleInvasion', 'yes', 'present'],
  ['seminalVesicleInvasion', 'Not stated', null],
  ['seminalVesicleInvasion', 'none', undefined],
  ['smokingStatus', 'Ex-Smoker', 'former'],
  ['smokingStatus', 'Unknown', null],
  ['smokingStatus', 'yes', undefined],
  ['smokingStatus', 'former?', undefined],
  ['packYears', '37,5', 37.5],
  ['packYears', '3.75E+01', 37.5],
  ['packYears', '20 – 30', [20, 30]],
  ['packYears', [20, 30], [20, 30]],
  ['packYears', [15, null], [15, null]],
  ['packYears', '>15', [15, null]],
  ['packYears', '30-20', undefined],
  ['packYears', 'Oct-20', undefined],
  ['packYears', 'None', null],
  ['packYears', null, null],
  ['packsPerDay', '.5 ppd', 0.5],
  ['packsPerDay', '1/2', undefined],
  ['quitDate', 2014, 2014],
  ['quitDate', '3/9/2014', 2014],
  ['quitDate', '2014-03', 2014],
  ['quitDate', '20140309', 2014],
  ['quitDate', [2010, 2012], [2010, 2012]],
  ['quitDate', '3/9/14', undefined],
  ['quitDate', 'before 2014', undefined],
  ['quitDate', '41707', undefined],
  ['cancerDeath', 'TRUE', true],
  ['cancerDeath', 'N', false],
  ['cancerDeath', false, false],
  ['causeCode', 'c349', 'C34.9'],
  ['causeCode', 'C61', 'C61'],
  ['causeCode', 'I21.9', null],
  ['causeCode', 'D50', null],
  ['gleason', '4+3=8', undefined],
  ['gleason', '7', undefined],
  ['pT', 'cT2', undefined],
  ['pT', 'pN1', undefined],
])('%s: %j is %j', (key, label, expected) => {
  expect(spellLabel(key, label)).toEqual(expected);
});

test('an empty cell is not scored, and an unreadable one says what to write', () => {
  expect(readLabel('gleason', '  ')).toBeUndefined();
  expect(() => readLabel('pT', 'T9')).toThrow('"T9" is not a label for pT. Write a category');
  expect(() => readLabel('pT', 'words '.repeat(20))).toThrow(/^A long text is not a label/);
});

test('a label that has been read reads as itself', async () => {
  const pieces = fc.constantFrom(...'p t n x a c 0 1 3 4 7 20 14 + - = , . yes none'.split(' '));
  const label = fc.oneof(fc.string({ unit: pieces, maxLength: 4 }), fc.jsonValue());
  const isStable = fc.property(fc.constantFrom(...SCORED_KEYS), label, (key, raw) => {
    const value = spellLabel(key, raw);
    expect(value === undefined ? undefined : spellLabel(key, value)).toEqual(value);
  });
  await fc.assert(isStable, seeded(1, 3000));
});

test.each([
  ['Pack-Years', 'packYears'],
  ['smoking_status', 'smokingStatus'],
  ['Margin status', 'margin'],
  ['constructor', undefined],
])('the heading %s is %s', (heading, key) => {
  expect(keyNamed(heading)).toBe(key);
});

test.each([
  ['packYears', 37.5, 38, 'derived', true],
  ['packYears', 20, 21, 'stated', false],
  ['packYears', [15, null], 40, 'stated', true],
  ['packsPerDay', 0.33, 1 / 3, 'derived', true],
  ['nodesExamined', 60, 61, 'stated', false],
  ['quitDate', 2014, '2014-03-09', 'stated', true],
  ['quitDate', [2010, 2012], '2013', 'stated', false],
  ['pT', 'T2c', 'T2', 'derived', true],
  ['pT', 'T2c', 'T2', 'stated', false],
  ['pT', 'T3a', 'T2', 'derived', false],
  ['causeCode', 'C34.1', 'C34.9', 'derived', true],
  ['cancerDeath', false, true, 'derived', false],
  ['margin', null, 'negative', 'stated', false],
])('%s labelled %j against %j (%s) is right: %s', (key, expected, value, basis, right) => {
  expect(isRight(key, expected, { value, basis }, { exactCodes: false })).toBe(right);
});
