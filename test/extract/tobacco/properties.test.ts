import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { loadModels } from '../../../src/extract/models.ts';
import { extractFindings } from '../../../src/extract/index.ts';
import { NOTE_DATE, summary } from './summary.ts';
import { seeded } from '../../support/seeded.ts';

const RUNS = seeded(4, 400);
const { smoking } = loadModels();

const WORDS =
  `smokes smoked smoking smoker tobacco cigarettes cigars ppd pack-years packs day years months
  quit stopped relapsed started since until from to ago age in for a per x and but then now not no never denies
  former current history he she wife vapes if [x] [doctor] [patient] Tobacco: Packs/day: yes 0 0.5 1/2 2 15 40
  9999 1985 2014 03/2040 half twenty late 1980s > - ( ) ? İ ½ 😀`.split(/\s+/);
const word = fc.oneof(
  { weight: 20, arbitrary: fc.constantFrom(...WORDS) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 4 }) },
);
const gap = fc.constantFrom(' ', ' ', ' ', ' ', ' ', ' ', ', ', '. ', '\n', ': ', '\t', '');
const jumble = fc
  .array(fc.tuple(word, gap), { maxLength: 40, size: 'max' })
  .map((pairs) => pairs.flat().join(''));

test('any jumble gives possible values, each with evidence inside the text', async () => {
  const date = fc.constantFrom(NOTE_DATE, undefined);
  await fc.assert(
    fc.property(jumble, date, (text, today) => {
      const findings = Object.values(extractFindings({ text, date: today }, { smoking }));
      const spans = findings.flatMap(({ evidence }) => evidence);
      const numbers = findings.map(({ value }) => value).filter((one) => typeof one === 'number');
      expect(findings.filter(({ evidence }) => evidence.length === 0)).toEqual([]);
      expect(
        spans.filter(({ start, end }) => start < 0 || start >= end || end > text.length),
      ).toEqual([]);
      expect(numbers.filter((value) => !Number.isFinite(value) || value < 0)).toEqual([]);
    }),
    RUNS,
  );
});

test('only a current smoker has a present rate, and none has a quit date', async () => {
  await fc.assert(
    fc.property(jumble, (text) => {
      const findings = extractFindings({ text, date: NOTE_DATE }, { smoking });
      const smokesNow = findings.smokingStatus?.value === 'current';
      const { quitDate, quitAge, currentPacksPerDay } = findings;
      expect(smokesNow ? (quitDate ?? quitAge) : currentPacksPerDay).toBeUndefined();
    }),
    RUNS,
  );
});

test('a history reads the same in any case, among other sentences, and when repeated', async () => {
  const history = fc.record({
    packs: fc.constantFrom(0.5, 1, 1.5, 2),
    years: fc.integer({ min: 2, max: 50 }),
    quit: fc.integer({ min: 1970, max: 2025 }),
    lineBreak: fc.constantFrom(' ', '\n', '\r\n', '\n\n', ','),
    copies: fc.integer({ min: 1, max: 3 }),
    inCapitals: fc.boolean(),
  });
  await fc.assert(
    fc.property(history, ({ packs, years, quit, lineBreak, copies, inCapitals }) => {
      const told = `He smoked ${packs} packs a day for ${years} years and quit in ${quit}.`;
      const note = ['Knee pain for 3 years.', told, 'Hernia repair in 1999.', '']
        .join(lineBreak)
        .repeat(copies);
      expect(summary(inCapitals ? note.toUpperCase() : note)).toBe(
        `former py=${packs * years} ppd=${packs} years=${years} quit=${quit}`,
      );
    }),
    seeded(4, 150),
  );
});

test.each(['1', '1-', '1/', '.', ' ', '-'])(
  'a long run of %j inside a statement is survived',
  (run) => {
    expect(
      summary(`He is ${run.repeat(300)} z. Former ${run.repeat(300)} z smoker. Quit in 2010.`),
    ).toMatch(/quit=2010/);
  },
);
