import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { extractFindings } from '../../../src/extract/index.ts';

test('the manual’s example gives the findings that it prints', () => {
  const page = readFileSync(new URL('../../../docs/prostate.md', import.meta.url), 'utf8');
  const [, text, table] = /```text\n(.+?)```\n\n(.+?)\n\n/s.exec(page);
  const cellsOf = (row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim());
  const found = Object.entries(extractFindings({ text })).map(
    ([key, { value, basis, evidence }]) => {
      const quotes = evidence.map(({ start, end }) => text.slice(start, end));
      return [`\`${key}\``, `\`${String(value)}\``, basis, quotes.join('; ')];
    },
  );
  expect(found).toEqual(table.split('\n').slice(2).map(cellsOf));
});
