import type { LearningTask } from '../../learn/classifier.ts';

const MARGIN_LABELS = ['positive', 'negative', 'not-applicable'] as const;
export type MarginLabel = (typeof MARGIN_LABELS)[number];

function wordsAndPairs(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const pairs = words.slice(1).map((word, index) => `${words[index]} ${word}`);
  return [...words, ...pairs];
}

/** Whether one sentence reports tumour at a surgical margin, a clear margin, or neither. */
export const marginTask: LearningTask<MarginLabel> = {
  name: 'margin',
  labels: MARGIN_LABELS,
  featureVersion: 1,
  features: wordsAndPairs,
  trainer: 'smo',
  balanceClasses: false,
};
