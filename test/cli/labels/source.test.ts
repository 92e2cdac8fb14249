import { expect, test } from '@jest/globals';
import { readSource } from '../../../src/cli/labels/source.ts';

test.each([
  '2026-03-17T09:30:00Z',
  '2026/3/17',
  '3/17/2026',
  '17.03.2026',
  '17-Mar-2026',
  'March 17, 2026',
])('reads the date %s', (date) => {
  const source = readSource({ text: 'a', date, kind: 'Death certificate' });
  expect(source).toEqual({ text: 'a', date: '2026-03-17', kind: 'death-certificate' });
});

test.each([
  [{ text: 'a', date: '3/9/2026' }, 'day or its month first'],
  [{ text: 'a', date: '2026-02-30' }, 'cannot be read'],
  [{ text: 'a', kind: 'letter' }, 'The kind must be one of'],
  [{ text: 7 }, 'no text'],
])('refuses %j', (fields, message) => {
  expect(() => readSource(fields)).toThrow(message);
});
