import type { LearningTask } from '../../learn/classifier.ts';

const MARGIN_LABELS = ['positive', 'negative', 'not-applicable'] as const;
export type MarginLabel = (typeof MARGIN_LABELS)[number];

/** A word's first letters stand for it, so "involved" and "involvement" share a stem. */
const STEM_LENGTH = 7;

function wordsAndPairs(text: string): string[] {
  const terms: string[] = [];
  let previous = '';
  for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) {
    const stem = word.slice(0, STEM_LENGTH);
    terms.push(stem, `${previous} ${stem}`);
    previous = stem;
  }
  return terms;
}

/** Whether one sentence reports tumour at a surgical margin, a clear margin, or neither. */
export const marginTask: LearningTask<MarginLabel> = {
  name: 'margin',
  labels: MARGIN_LABELS,
  featureVersion: 2,
  features: wordsAndPairs,
  trainer: 'smo',
  balanceClasses: false,
};
