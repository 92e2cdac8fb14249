import type { Example, LearningTask } from '../../src/learn/classifier.ts';

export type Kind = 'fruit' | 'tool' | 'bird';

export const toyTask: LearningTask<Kind> = {
  name: 'toy',
  labels: ['fruit', 'tool', 'bird'],
  featureVersion: 1,
  features: (text) => text.split(' '),
  trainer: 'smo',
  balanceClasses: false,
};

const NOUNS = { fruit: ['apple', 'pear'], tool: ['hammer', 'saw'], bird: ['wren', 'crow'] };

export const toyExamples: Example<Kind>[] = toyTask.labels.flatMap((label) =>
  NOUNS[label].flatMap((noun) =>
    ['small', 'old', 'red', 'heavy'].map((word) => ({ text: `the ${word} ${noun}`, label })),
  ),
);
