import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { confusionOf, scoreOutcomes } from '../../src/learn/confusion.ts';
import { proportion, scoreCounts } from '../../src/learn/metrics.ts';

test.each([
  [50, 100, 0.4038, 0.5962],
  [0, 20, 0, 0.1611],
  [10, 10, 0.7225, 1],
])('the Wilson interval of %i in %i is %f to %f', (successes, trials, low, high) => {
  expect(proportion(successes, trials)).toEqual({
    value: successes / trials,
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test('an interval holds its estimate and stays between 0 and 1', async () => {
  const ordered = fc.property(fc.nat(5000), fc.integer({ min: 1, max: 5000 }), (hits, misses) => {
    const { low, value, high } = proportion(hits, hits + misses);
    expect([1, high, value, low, 0].sort((a, b) => a - b)).toEqual([0, low, value, high, 1]);
  });
  await fc.assert(ordered, { seed: 1 });
});

test("gives the death-certificate study's figures from its counts", () => {
  const counts = { truePositives: 3052, falseNegatives: 59, falsePositives: 24 };
  const { precision, sensitivity, f1 } = scoreCounts({ ...counts, trueNegatives: 1865 });
  const figures = [precision, sensitivity, f1].map(({ value }) => value.toFixed(4));
  expect(figures).toEqual(['0.9922', '0.9810', '0.9866']);
  expect([f1.low.toFixed(3), f1.high.toFixed(3)]).toEqual(['0.983', '0.989']);
});

const outcomes = ['a a', 'a a', 'a b', 'b none', 'none none', 'none b'].map((pair) => {
  const [expected, found] = pair.split(' ');
  return { expected, found };
});

test('a wrong value is a miss and a false alarm, and leaves specificity alone', () => {
  expect(scoreOutcomes(outcomes, (label) => label !== 'none')).toMatchObject({
    truePositives: 2,
    falseNegatives: 2,
    falsePositives: 2,
    trueNegatives: 1,
    specificity: { value: 0.5 },
  });
});

test('the matrix has a row for each expected label', () => {
  const { matrix, byLabel } = confusionOf(outcomes, ['a', 'b', 'none', 'unused']);
  expect(matrix.map((row) => row.join(''))).toEqual(['2100', '0010', '0110', '0000']);
  expect(byLabel[0]).toMatchObject({ sensitivity: { value: 2 / 3 }, specificity: { value: 1 } });
  expect(byLabel[3]).toMatchObject({ sensitivity: null, f1: null });
});
