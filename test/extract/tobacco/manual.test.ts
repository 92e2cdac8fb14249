import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { extractFindings } from '../../../src/extract/index.ts';

const page = readFileSync('docs/tobacco.md', 'utf8');

test("the manual's example gives the findings that it shows", () => {
  const [, date, text, table] = /dated (\S+):\s+```text\n(.+?)```\s+(.+?)\n\n/s.exec(page);
  const rows = table.split('\n').slice(2);
  const shown = rows.map((row) => row.split(/[\s`]*\|[\s`]*/).slice(1, -1));
  const found = Object.entries(extractFindings({ text, date })).map(
    ([key, { value, basis, evidence }]) => [
      key,
      `${value}`,
      basis,
      evidence.map(({ start, end }) => text.slice(start, end)).join(' … '),
    ],
  );
  expect(found).toEqual(shown);
});

test.each([
  ['Never smoker. Smokes 1 ppd.', 'smokingStatus'],
  ['Surgery once she has quit smoking.', 'smokingStatus'],
  ['Hooked on cigarettes.', 'smokingStatus'],
  [
    `Smoker, 15 pack-years. ${'Lungs are clear. '.repeat(9)}Assessment: 40 pack-years.`,
    'packYears',
  ],
  [`Quit smoking in 2005. ${'Lungs are clear. '.repeat(9)}Quit smoking in 2015.`, 'quitDate'],
  ['Smoker for 40 years, currently 10 a day.', 'packYears'],
  ['Ex-smoker for 20 years.', 'quitDate'],
])('%j is flagged on %s, as the manual says', (text, key) => {
  expect(extractFindings({ text, date: '2026-06-15' })[key].needsReview).toBe(true);
});
