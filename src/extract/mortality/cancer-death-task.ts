import { stemmer } from 'stemmer';
import type { LearningTask } from '../../learn/classifier.ts';
import { shippedLexicon } from './lexicon.ts';
import { readCertificate, type Part } from './reading.ts';
import { remember } from './remember.ts';
import { createWordTable } from './word-table.ts';

const CANCER_DEATH_LABELS = ['cancer', 'other'] as const;
export type CancerDeathLabel = (typeof CANCER_DEATH_LABELS)[number];

const SHORTEST_WORD = 2;

const stemAt = createWordTable(remember(stemmer));

/** Names each feature once, since a string that is built anew has to be hashed anew. */
function prefixing(prefix: string): (name: string) => string {
  return remember((name) => prefix + name);
}

const IN_PART_I = { ofClass: prefixing('#'), ofConcept: prefixing('@') };
const IN_PART_II = { ofClass: prefixing('II #'), ofConcept: prefixing('II @') };

/** The paper's steadiest feature set, concepts and stems, with the two parts kept apart. */
function stemsAndConcepts(text: string): string[] {
  const { partI, partII } = readCertificate(text, shippedLexicon());
  const features = new Set<string>();
  for (const link of partI.links) addStems(features, link.text);
  addConcepts(features, partI, IN_PART_I);
  addConcepts(features, partII, IN_PART_II);
  return [...features];
}

function addStems(features: Set<string>, line: string): void {
  for (let start = 0; start < line.length;) {
    const { length, value } = stemAt(line, start);
    if (length >= SHORTEST_WORD) features.add(value);
    start += Math.max(length, 1);
  }
}

/** Each concept also counts as its class, so that a rare cancer weighs as a common one does. */
function addConcepts(
  features: Set<string>,
  { terms, neoplasms }: Part,
  { ofClass, ofConcept }: typeof IN_PART_I,
): void {
  for (const { behaviour } of neoplasms) {
    features.add(ofClass(behaviour === 'unproven' ? 'mass' : 'neoplasm'));
  }
  for (const matches of terms) {
    for (const { term } of matches) {
      if (term.kind === 'disorder') features.add(ofClass(term.role));
      if ('name' in term) features.add(ofConcept(term.id));
    }
  }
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
