import { expect, test } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { Hint, Term, Word } from '../../../src/extract/prostate/report/kinds.ts';
import { LEXICON } from '../../../src/extract/prostate/report/lexicon.ts';
import { findPhrases, meaningOf } from '../../../src/extract/prostate/report/meanings.ts';

const FAMILIES = { terms: Term, words: Word, hints: Hint };

test.each(Object.entries(FAMILIES))('each of the %s has a bit of its own', (_, family) => {
  const bits = Object.entries(family)
    .filter(([name, bit]) => typeof bit === 'number' && !/^any[A-Z]/.test(name))
    .map(([, bit]) => Math.log2(bit));
  expect(bits).toEqual(bits.map((_, index) => index));
});

test.each(Object.entries(FAMILIES))(
  'each phrase among the %s is found as its kind',
  (field, family) => {
    const lost = Object.entries(LEXICON[field]).flatMap(([name, list]) =>
      list
        .replaceAll('*', '')
        .split(/\/(?:\n +)?/)
        .filter((phrase) => {
          const { count, phrases } = findPhrases(phrase);
          return count !== 1 || meaningOf(phrases[0])[field] !== family[name];
        }),
    );
    expect(lost).toEqual([]);
  },
);

// The type checker lets any two enums meet in an AND.
test('no rule looks for a kind among those of another family', () => {
  const folder = 'src/extract/prostate';
  const questions = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [
      ...readFileSync(`${folder}/${file}`, 'utf8').matchAll(
        /\b(term|word|hint)s\)? [&=!]=?=? [(~]*(Term|Word|Hint)\.\w+/g,
      ),
    ]);
  expect(questions.length).toBeGreaterThan(100);
  const crossed = questions.filter(([, field, family]) => field !== family.toLowerCase());
  expect(crossed.map(([question]) => question)).toEqual([]);
});
