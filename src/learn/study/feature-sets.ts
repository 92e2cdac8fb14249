import { stemmer } from 'stemmer';

/** A concept that a terminology found in a text. */
export interface NamedConcept {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
}

export interface AnalysedText {
  readonly text: string;
  readonly concepts: readonly NamedConcept[];
}

export type FeatureSet = (text: AnalysedText) => string[];

const MORPHOLOGIC_KINDS = new Set(['morphology', 'disorder']);

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function pairsOf(terms: readonly string[]): string[] {
  return terms.slice(1).map((term, index) => `${terms[index]} ${term}`);
}

/** A stem and a word of a concept's name may be spelt alike, and stay two features. */
function both(first: FeatureSet, second: FeatureSet): FeatureSet {
  return (text) => [...first(text).map((term) => `+${term}`), ...second(text)];
}

const stem: FeatureSet = ({ text }) => wordsOf(text).map((word) => stemmer(word));
const stemBigram: FeatureSet = (text) => pairsOf(stem(text));
const concept: FeatureSet = ({ concepts }) => concepts.map(({ id }) => id);
const concBigram: FeatureSet = (text) => pairsOf(concept(text));
const conceptFull: FeatureSet = ({ concepts }) => concepts.flatMap(({ name }) => wordsOf(name));
const concFullBigram: FeatureSet = ({ concepts }) =>
  concepts.flatMap(({ name }) => pairsOf(wordsOf(name)));
const concFullMorph: FeatureSet = ({ text, concepts }) =>
  conceptFull({ text, concepts: concepts.filter(({ kind }) => MORPHOLOGIC_KINDS.has(kind)) });

/** The ten feature sets of the death-certificate study, under its own names. */
export const FEATURE_SETS = {
  stem,
  stemBigram,
  concept,
  concBigram,
  conceptFull,
  concFullBigram,
  'concept + stem': both(concept, stem),
  'concept + stemBigram': both(concept, stemBigram),
  'concFullMorph + stemBigram': both(concFullMorph, stemBigram),
  'concBigram + stemBigram': both(concBigram, stemBigram),
} as const satisfies Record<string, FeatureSet>;
