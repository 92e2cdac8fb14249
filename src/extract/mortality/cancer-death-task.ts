import type { LearningTask } from '../../learn/classifier.ts';

const CANCER_DEATH_LABELS = ['cancer', 'other'] as const;
export type CancerDeathLabel = (typeof CANCER_DEATH_LABELS)[number];

/** Whether a whole certificate gives a neoplasm as the underlying cause. */
export const cancerDeathTask: LearningTask<CancerDeathLabel> = {
  name: 'cancer-death',
  labels: CANCER_DEATH_LABELS,
  featureVersion: 1,
  features: (text) => text.toLowerCase().match(/[a-z]+/g) ?? [],
  trainer: 'pegasos',
  balanceClasses: true,
};
