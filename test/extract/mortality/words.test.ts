import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { remember } from '../../../src/extract/mortality/remember.ts';
import { createWordTable } from '../../../src/extract/mortality/word-table.ts';
import { createSplitter } from '../../../src/extract/mortality/words.ts';
import { seeded } from '../../support/seeded.ts';

test.each([
  ['Lung cancer', ['Lung', 'cancer']],
  ['Ca. lung. Sepsis', ['Ca.', 'lung', '.', 'Sepsis']],
  ['C.O.P.D, gout', ['C.O.P.D', ',', 'gout']],
  ["Hodgkin's, Ewing’s", ["Hodgkin's", ',', 'Ewing’s']],
  ['Sézary\tsyndrome', ['Sézary', 'syndrome']],
  ['non-small - 2.5 mm #', ['non', 'small', '-', '2.5 mm']],
  [`${'x'.repeat(90)} y`, ['x'.repeat(90), 'y']],
])('splits %j', (text, words) => {
  const placed = createSplitter((typed) => [typed])(text);
  expect(placed.map(({ word }) => word)).toEqual(words);
  expect(placed.map(({ start, end }) => text.slice(start, end))).toEqual(words);
});

test('a word table never answers with another word, however alike', async () => {
  const read = createWordTable((word) => word);
  const lines = fc.tuple(fc.stringMatching(/^[abAz@{é ]{0,8}$/), fc.nat(45));
  const answers = fc.property(fc.array(lines, { size: 'large' }), (all) => {
    for (const [opening, padding] of all) {
      const text = opening + 'e'.repeat(padding);
      const word = /^[a-z]{0,40}/i.exec(text)?.[0];
      expect(read(text, 0)).toMatchObject({ value: word, length: word?.length });
    }
  });
  await fc.assert(answers, seeded(1, 100));
});

test('a word is studied once, until very many others have come', () => {
  let studies = 0;
  const lengthOf = remember((word) => {
    if (word === 'lung') studies += 1;
    return word.length;
  });
  expect([lengthOf('lung'), lengthOf('lung'), studies]).toEqual([4, 4, 1]);
  for (let other = 0; other < 100_000; other += 1) lengthOf(String(other));
  expect([lengthOf('lung'), studies]).toEqual([4, 2]);
});
