import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { toSegments } from '../../../src/web/ui/segments.ts';

test('keeps every character once, and marks just those that a span covers', async () => {
  const span = fc.record({ start: fc.nat(40), end: fc.nat(40) });
  await fc.assert(
    fc.property(fc.nat(30), fc.array(span), (length, spans) => {
      const shown = toSegments(length, spans).flatMap(({ start, end, isMarked }) =>
        Array.from({ length: end - start }, (_, index) => [start + index, isMarked]),
      );
      const covered = (at: number) => spans.some(({ start, end }) => start <= at && at < end);
      expect(shown).toEqual(Array.from({ length }, (_, at) => [at, covered(at)]));
    }),
    { seed: 8 },
  );
});
