import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { compileSpotter } from '../../src/text/spotter.ts';
import { seeded } from '../support/seeded.ts';

const spot = compileSpotter([
  { trigrams: ['mok', '?pk'], pattern: /k(?<=smok|pk)/iy, once: false },
  { trigrams: ['gle'], pattern: /e(?<=gle)ason/iy, once: true },
]);
const endsOf = (text, pattern) =>
  [...text.matchAll(pattern)].map((match) => match.index + match[0].length);

describe('the spotter', () => {
  it('finds what a plain search finds, and only the first of a word sought once', async () => {
    const piece = fc.constantFrom('smok', 'SMOK', 'pk', 'Gleason', 'gle', 'mo', 'k', ' ', '’', 'x');
    const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = pieces.join('');
      expect(spot(text)).toEqual([
        endsOf(text, /smok|pk/gi),
        endsOf(text, /gleason/gi).slice(0, 1),
      ]);
    });
    await fc.assert(property, seeded(1, 500));
  });

  it('finds a word at the start, and across the edge of a block', () => {
    expect(spot('pk')[0]).toEqual([2]);
    for (let end = 2 ** 14 - 4; end <= 2 ** 14 + 4; end++)
      expect(spot('smok'.padStart(end))[0]).toEqual([end]);
  });

  it('keeps up with a text that holds nothing else', () => {
    expect(spot('pk'.repeat(20_000))[0]).toHaveLength(20_000);
  });
});
