import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { buildAutomaton, NO_WORD } from '../../src/text/automaton.ts';
import { compilePhrases } from '../../src/text/phrases.ts';
import { seeded } from '../support/seeded.ts';

describe('the automaton', () => {
  const letters = (constraints) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'c'), ...constraints });
  const symbolOf = (code) => code - 'a'.charCodeAt(0);

  it('finds every word at every place, the longest first', async () => {
    const someWords = fc.uniqueArray(letters({ minLength: 1, maxLength: 5 }), { minLength: 1 });
    const property = fc.property(someWords, letters({ maxLength: 40 }), (words, text) => {
      const { next, longest, shorter } = buildAutomaton(words, symbolOf, 3);
      let state = 0;
      for (let end = 1; end <= text.length; end++) {
        state = next[state * 3 + symbolOf(text.charCodeAt(end - 1))];
        const found = [];
        for (let word = longest[state]; word !== NO_WORD; word = shorter[word])
          found.push(words[word]);
        const expected = words.filter((word) => text.endsWith(word, end));
        expect(found).toEqual(expected.toSorted((one, other) => other.length - one.length));
      }
    });
    await fc.assert(property, seeded(1, 100));
  });
});

describe('the phrase finder', () => {
  const find = compilePhrases([':', 'no', 'margin', 'carcinoma', 'no carcinoma']);
  function wordsIn(text) {
    const { count, starts, ends } = find(text);
    return Array.from({ length: count }, (_, match) => text.slice(starts[match], ends[match]));
  }

  it.each([
    ['MAR GIN: no', ['MAR GIN', ':', 'no']],
    ['piano notes', []],
    ['adenocarcinoma', ['carcinoma']],
    ['No carcinoma', ['No carcinoma']],
    ['marginNo', ['margin', 'No']],
  ])('reads %j', (text, words) => expect(wordsIn(text)).toEqual(words));

  it('finds a phrase at the end of a run of letters of any length', () => {
    for (let length = 0; length < 70; length++)
      expect(wordsIn(`${'x'.repeat(length)}carcinoma`)).toEqual(['carcinoma']);
  });

  it('finds the same phrases wherever they stand, and however they are spaced', async () => {
    const phrase = fc.constantFrom(':', 'no', 'margin', 'mar-gin', `no${' '.repeat(40)}carcinoma`);
    const filler = fc.nat(30).map((length) => ` ${'x'.repeat(length)}! `);
    const property = fc.property(fc.array(fc.tuple(phrase, filler)), (pairs) => {
      expect(wordsIn(pairs.flat().join(''))).toEqual(pairs.map(([words]) => words));
    });
    await fc.assert(property, seeded(2, 300));
  });

  it('finds a phrase across the edge of any stretch, though the gap in it fills several', () => {
    for (let end = 2 ** 14 - 2; end < 2 ** 14 + 8; end++)
      expect(wordsIn(`${'margin'.padStart(end)} :`)).toEqual(['margin', ':']);
    const spread = `no${' '.repeat(40_000)}carcinoma`;
    expect(wordsIn(`${spread}:`)).toEqual([spread, ':']);
  });

  it('finds a mark at every character', () => {
    expect(wordsIn(':'.repeat(20_001))).toHaveLength(20_001);
  });

  it.each([-1, 0, 1])('reads to the end of a text %i from a megabyte long', (excess) => {
    expect(wordsIn('margin'.padStart(2 ** 20 + excess))).toEqual(['margin']);
  });
});
