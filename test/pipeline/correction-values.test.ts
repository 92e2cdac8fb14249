import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { FINDING_KEYS } from '../../src/clinical/finding-labels.ts';
import { checkEntry, checkValue, CorrectionError } from '../../src/pipeline/correction-values.ts';
import { seeded } from '../support/seeded.ts';

const WHEN = { birthDate: '1960-06-15', today: '2025-03-01' };

test.each([
  ['quitDate', ' 2014-03 ', '2014-03'],
  ['quitDate', 2025, '2025'],
  ['causeCode', 'c349', 'C34.9'],
  ['ajccEdition', 9, 9],
  ['cancerDeath', false, false],
  ['nodesPositive', 0, 0],
  ['yearsSmoked', 64, 64],
])('%s takes %j as %j', (key, given, value) => {
  expect(checkValue(key, given, WHEN)).toBe(value);
});

test.each([
  ['quitDate', '03/04/2014', 'must be written as'],
  ['quitDate', '2014-02-30', 'must be written as'],
  ['quitDate', '2025-04', 'in the future'],
  ['quitDate', '1959', 'before the patient’s birth'],
  ['yearsSmoked', 65, 'from 0 to 64'],
  ['packsPerDay', 20, 'from 0 to 8'],
  ['packYears', '30', 'must be a number'],
  ['nodesExamined', 2.5, 'whole number'],
  ['pT', 'T1c', 'must be one of'],
  ['causeCode', 'I21.9', 'from C00 to D48'],
  ['marginSites', 'apex', 'not corrected'],
])('%s refuses %j', (key, given, cause) => {
  expect(() => checkValue(key, given, WHEN)).toThrow(cause);
});

test.each([
  [{ smokingStatus: 'never', packYears: 5 }, 'never smoked'],
  [{ smokingStatus: 'current', quitDate: '2020' }, 'no quit date'],
  [{ smokingStatus: 'former', packYears: 0 }, 'An amount of 0'],
  [{ smokingStatus: 'former', packsPerDay: 8, yearsSmoked: 50 }, 'from 0 to 300'],
])('the entry %j is refused', (entry, cause) => {
  expect(() => checkEntry(entry, WHEN)).toThrow(cause);
});

test('a total is worked out only when none is given', () => {
  const entry = { smokingStatus: 'current', packsPerDay: 0.7, yearsSmoked: 30 } as const;
  expect(checkEntry(entry, WHEN).packYears).toMatchObject({ value: 21, basis: 'derived' });
  expect(checkEntry({ ...entry, packYears: 40 }, WHEN).packYears).toMatchObject({
    value: 40,
    basis: 'stated',
  });
});

test('any value is either refused with a cause or taken in a form that is taken again', async () => {
  const values = fc.oneof(
    fc.string(),
    fc.double(),
    fc.nat(12),
    fc.boolean(),
    fc.stringMatching(/^[12]\d{3}(-[0-3]\d){0,2}$/),
  );
  await fc.assert(
    fc.property(fc.constantFrom(...FINDING_KEYS), values, (key, given) => {
      let taken;
      try {
        taken = checkValue(key, given, WHEN);
      } catch (error) {
        return error instanceof CorrectionError;
      }
      return checkValue(key, taken, WHEN) === taken;
    }),
    seeded(8, 2000),
  );
});
