import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import '../../src/extract/tobacco/index.ts';
import { allGates, Gate, signsIn } from '../../src/text/signs.ts';

/** The pattern without its conditions, which the generator cannot follow. */
function withoutConditions(source) {
  const open = [];
  let plain = '';
  for (const [token] of source.matchAll(/\\.|\[(?:\\.|[^\]])*\]|\(\?<?[=!]|[^]/g)) {
    if (token.startsWith('(')) open.push(token !== '(');
    if (!open.includes(true) && !['\\b', '^', '$'].includes(token)) plain += token;
    if (token === ')') open.pop();
  }
  return new RegExp(`^(?:${plain.replace(/([*+}?])\?/g, '$1').replaceAll('(?:)', '')})$`);
}

/** For patterns that look beyond their match. */
const ENDINGS = ['', ' 2010', ' for 20 years', ' since 2010', ' cigarettes'];

describe('the gates of the tobacco rules', () => {
  it.each(allGates().map((gate) => [gate.stems.slice(0, 3).join(' '), gate]))(
    'lets through whatever its pattern matches: %s',
    async (_, { pattern, stems }) => {
      const holdsStem = (text) =>
        stems.some((stem) =>
          (stem.length === 1 ? text : `_${text}_`.replace(/[^a-z]+/g, '_')).includes(stem),
        );
      const wordings = fc.stringMatching(withoutConditions(pattern.source), { size: 'xsmall' });
      const texts = await fc.sample(wordings, { seed: 1, numRuns: 1500 });
      const matched = texts
        .flatMap((text) => ENDINGS.map((ending) => text.toLowerCase() + ending))
        .filter((text) => text.search(pattern) >= 0);
      expect(matched.length).toBeGreaterThan(0);
      expect(matched.filter((text) => !holdsStem(text)).slice(0, 5)).toEqual([]);
    },
  );
});

describe('a gate', () => {
  it.each([
    ['pot', true],
    ['a (pot) b', true],
    ['gave \t up', true],
    ['no?', true],
    ['potato', false],
    ['gaveup', false],
    ['', false],
  ])('opens for %j: %s', (text, opens) => {
    const gate = new Gate(/^/, '_pot_ gave_up ?');
    expect(gate.test({ text, signs: signsIn(text) })).toBe(opens);
  });
});
