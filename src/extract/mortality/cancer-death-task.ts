import { stemmer } from 'stemmer';
import type { LearningTask } from '../../learn/classifier.ts';
import { shippedLexicon } from './lexicon.ts';
import { readCertificate, type Part } from './reading.ts';

const CANCER_DEATH_LABELS = ['cancer', 'other'] as const;
export type CancerDeathLabel = (typeof CANCER_DEATH_LABELS)[number];

/** The paper's steadiest feature set, concepts and stems, with the two parts kept apart. */
function stemsAndConcepts(text: string): string[] {
  const { partI, partII } = readCertificate(text, shippedLexicon());
  const contributing = conceptsOf(partII).map((concept) => `II ${concept}`);
  const words = partI.lines.join(' ').match(/[a-z]{2,40}/gi) ?? [];
  return [...new Set([...words.map(stemmer), ...conceptsOf(partI), ...contributing])];
}

/** Each concept also counts as its class, so that a rare cancer weighs as a common one does. */
function conceptsOf({ terms, neoplasms }: Part): string[] {
  const features: string[] = neoplasms.map(({ behaviour }) =>
    behaviour === 'unproven' ? '#mass' : '#neoplasm',
  );
  for (const matches of terms) {
    for (const { term } of matches) {
      if (term.kind === 'disorder') features.push(`#${term.role}`);
      if ('name' in term) features.push(`@${term.id}`);
    }
  }
  return features;
}

/** Whether a whole certificate gives a neoplasm as the underlying cause. */
export const cancerDeathTask: LearningTask<CancerDeathLabel> = {
  name: 'cancer-death',
  labels: CANCER_DEATH_LABELS,
  featureVersion: 2,
  features: stemsAndConcepts,
  trainer: 'pegasos',
  balanceClasses: true,
};
