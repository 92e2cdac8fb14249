import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { extractFindings } from '../../../src/extract/index.ts';
import { LEXICON } from '../../../src/extract/prostate/report/lexicon.ts';
import { mend } from '../../../src/extract/prostate/report/mend.ts';
import { PROSTATECTOMY, valuesIn } from './read.ts';
import { seeded } from '../../support/seeded.ts';

const SEEDED = seeded(20, 400);

const PHRASES = Object.values(LEXICON)
  .flatMap((kinds) => Object.values(kinds))
  .flatMap((list) => list.replaceAll('*', '').split(/\/\s*/));
const SCRAPS =
  'Gleason|3+4=7|4 + 5|pT3a|pN1|R1|1/9|3|margin|nodes|positive|negative|[x]|[ ]|☐|😀'.split('|');
const GAPS = [' ', ' ', ' ', '', '\n', '\n\n', '\r', ': ', ':\n', '. ', ', ', '\t', ' (', ') '];
const word = fc.oneof(fc.constantFrom(...PHRASES), fc.constantFrom(...SCRAPS));
const jumble = fc
  .array(fc.tuple(word, fc.constantFrom(...GAPS)), { maxLength: 60, size: 'max' })
  .map((pairs) => pairs.flat().join(''));

test('every finding in any jumble of words quotes some of the text', async () => {
  const check = (header, words) => {
    const text = header + words;
    for (const finding of Object.values(extractFindings({ text, kind: 'pathology' }, {}))) {
      expect(finding.evidence.length).toBeGreaterThan(0);
      expect(finding.needsReview).toBe(finding.reviewReasons !== undefined);
      for (const { start, end } of finding.evidence) {
        expect(start).toBeGreaterThanOrEqual(0);
        expect(end).toBeLessThanOrEqual(text.length);
        expect(text.slice(start, end).trim()).not.toBe('');
      }
    }
  };
  await fc.assert(fc.property(fc.constantFrom(PROSTATECTOMY, 'Prostate '), jumble, check), SEEDED);
});

test('mending a text moves no offset', async () => {
  await fc.assert(
    fc.property(jumble, (text) => mend(text).length === text.length),
    SEEDED,
  );
});

const REPORT = `CLINICAL HISTORY: Gleason 3+3=6 on biopsy.
FINAL DIAGNOSIS:
Prostate, radical prostatectomy:
Acinar adenocarcinoma, Gleason score 4+3=7.
Extraprostatic extension is present on the left side.
The seminal vesicles are not involved by carcinoma.
Carcinoma extends to the inked margin at the left apex.
Eight lymph nodes are negative for metastasis.`;

const MISREAD = { l: '1', o: '0', i: 'l', m: 'rn' };
const every = (nth, pattern, replace) => (text) => {
  let seen = 0;
  return text.replace(pattern, (match) => (++seen % nth === 0 ? replace(match) : match));
};
const damage = fc.oneof(
  fc.constantFrom(
    (text) => text.toUpperCase(),
    (text) => text.toLowerCase(),
    (text) => text.replaceAll('\n', '\r'),
    (text) => text.replaceAll(' ', '  '),
  ),
  fc.integer({ min: 1, max: 4 }).map((nth) => every(nth, /\n/g, () => ' ')),
  fc.integer({ min: 3, max: 9 }).map((nth) => every(nth, / (?=[a-z]+\b[^:\n]*\.)/g, () => '\n')),
  fc
    .integer({ min: 5, max: 30 })
    .map((nth) => every(nth, /(?<=[a-z]{2})[loim](?=[a-z]{2})/g, (letter) => MISREAD[letter])),
);

test('a scan’s damage changes no value', async () => {
  const check = (spoil) => {
    const expected = { gleason: '4+3', pT: 'T3a', pN: 'N0', margin: 'positive' };
    expect(valuesIn(spoil(REPORT))).toMatchObject(expected);
  };
  await fc.assert(fc.property(damage, check), SEEDED);
});
