import type { LearningTask } from '../../learn/classifier.ts';

const MARGIN_LABELS = ['positive', 'negative', 'not-applicable'] as const;
export type MarginLabel = (typeof MARGIN_LABELS)[number];

/** A word's first letters stand for it, so "involved" and "involvement" share a stem. */
const STEM = /([a-z]{1,7})[a-z]*/g;

function wordsAndPairs(text: string): string[] {
  const terms: string[] = [];
  let previous = '';
  for (const [, stem = ''] of text.toLowerCase().matchAll(STEM)) {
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
