import { expect, test } from '@jest/globals';
import { readDate } from '../../src/pipeline/row-cells.ts';

test.each([
  '20200317',
  20200317,
  '3/17/20',
  '17.03.20',
  '17-Mar-20',
  '17MAR2020',
  '3/17/2020 9:30 AM',
  'Tuesday, March 17th, 2020',
])('reads the date %s', (cell) => {
  expect(readDate(cell)).toBe('2020-03-17');
});

test.each([null, '', 'NULL', 'n/a'])('takes %p for no date', (cell) => {
  expect(readDate(cell)).toBeUndefined();
});

test.each(['12-03-14', '43907', '2020-13', '12/31/9999', '1900-01-01'])('refuses %s', (cell) => {
  expect(() => readDate(cell)).toThrow('cannot be read');
});

test('follows a stated order, and refuses a date that breaks it', () => {
  expect(readDate('3/4/2020', 'dmy')).toBe('2020-04-03');
  expect(() => readDate('3/17/2020', 'dmy')).toThrow('cannot be read');
});
