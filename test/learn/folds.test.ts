import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { crossValidate } from '../../src/learn/cross-validate.ts';
import { pick, stratifiedFolds } from '../../src/learn/folds.ts';
import { toyTask } from './toy-task.ts';

test('every row is tested once, and never beside a trained row of its group', async () => {
  const row = fc.record({ label: fc.constantFrom('a', 'b', 'c'), group: fc.nat(30).map(String) });
  const partitions = fc.property(fc.array(row, { size: 'medium' }), (rows) => {
    const folds = stratifiedFolds(rows, 5);
    const tested = folds.flatMap(({ testing }) => testing).sort((a, b) => a - b);
    expect(tested).toEqual([...rows.keys()]);
    for (const { training, testing } of folds) {
      const seen = new Set(pick(rows, training).map(({ group }) => group));
      expect(pick(rows, testing).filter(({ group }) => seen.has(group))).toEqual([]);
      expect(testing.length).toBeGreaterThan(0);
      expect(training.length + testing.length).toBe(rows.length);
    }
  });
  await fc.assert(partitions, { seed: 1 });
});

test('each fold has its share of a rare label', () => {
  const rows = Array.from({ length: 200 }, (_, n) => ({
    label: n < 20 ? 'rare' : 'common',
    group: `${n}`,
  }));
  const shares = stratifiedFolds(rows, 10).map(({ testing }) => [
    testing.length,
    testing.filter((position) => position < 20).length,
  ]);
  expect(shares).toEqual(Array.from({ length: 10 }, () => [20, 2]));
});

test('cross-validation earns nothing for remembering a text or its twin', () => {
  const examples = Array.from({ length: 80 }, (_, n) => {
    const text = `word${n % 40}`;
    return { text, group: text, label: n % 2 ? 'fruit' : 'tool' };
  });
  const outcomes = [...crossValidate(toyTask, examples, [], 5)].flat();
  expect(outcomes).toHaveLength(80);
  expect(outcomes.filter(({ expected, found }) => expected === found)).toHaveLength(40);
});
