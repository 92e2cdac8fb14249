import { describe, expect, test } from '@jest/globals';
import { formatModelFile } from '../../src/learn/model-file.ts';
import { toClassifier } from '../../src/learn/model.ts';
import { trainModel } from '../../src/learn/train.ts';
import { toyExamples, toyTask } from './toy-task.ts';

describe.each(['smo', 'pegasos'] as const)('%s', (trainer) => {
  const task = { ...toyTask, trainer };
  const classifier = toClassifier(task, trainModel(task, toyExamples));

  test.each([
    ['a green pear', 'fruit'],
    ['my saw', 'tool'],
    ['the old small wren', 'bird'],
  ])('reads "%s" as %s', (text, label) => {
    expect(classifier.classify(text).label).toBe(label);
  });

  test('is unsure of a text that fits two labels', () => {
    expect(classifier.classify('the red apple').margin).toBeGreaterThan(0.8);
    expect(classifier.classify('the apple hammer').margin).toBeLessThan(0.2);
  });

  test('finds the widest margin between two points', () => {
    const examples = [
      { text: 'apple', label: 'fruit' },
      { text: 'saw', label: 'tool' },
    ] as const;
    const model = trainModel(task, [...examples, ...examples]);
    expect(model.labels).toEqual(['fruit', 'tool']);
    expect(model.weights.get('apple')).toEqual([expect.closeTo(1, 1), expect.closeTo(-1, 1)]);
  });

  test('gives the same file twice', () => {
    const file = () => formatModelFile(task, trainModel(task, toyExamples));
    expect(file()).toBe(file());
  });
});

test('balancing lets a rare label win a word that it shares with a common one', () => {
  const repeat = (count, text, label) => Array.from({ length: count }, () => ({ text, label }));
  const examples = [
    ...repeat(40, 'saw', 'tool'),
    ...repeat(6, 'crane', 'tool'),
    ...repeat(3, 'crane', 'bird'),
  ];
  const craneIs = (balanceClasses) => {
    const task = { ...toyTask, trainer: 'pegasos' as const, balanceClasses };
    return toClassifier(task, trainModel(task, examples)).classify('crane').label;
  };
  expect([craneIs(false), craneIs(true)]).toEqual(['tool', 'bird']);
});

test('refuses a single label', () => {
  expect(() => trainModel(toyTask, toyExamples.slice(0, 3))).toThrow('two labels');
});
