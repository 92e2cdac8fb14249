import { countOccurrences, type Weighting } from './weighting.ts';

/** The terms that one text has, as ascending positions in a vocabulary, with their values. */
export interface SparseVector {
  readonly indexes: readonly number[];
  readonly values: readonly number[];
}

/** One side or the other of a two-class problem. */
export interface Sample {
  readonly vector: SparseVector;
  readonly positive: boolean;
}

/** A hyperplane: a vector is positive when its product with `weights`, plus `bias`, is above 0. */
export interface Separator {
  readonly weights: Float64Array;
  readonly bias: number;
}

export interface Vocabulary {
  readonly terms: readonly string[];
  vectorOf(terms: readonly string[], weighting: Weighting): SparseVector;
}

export function buildVocabulary(documents: readonly (readonly string[])[]): Vocabulary {
  const terms = [...new Set(documents.flat())].sort();
  const positions = new Map(terms.map((term, index) => [term, index]));
  return {
    terms,
    vectorOf(documentTerms, weighting) {
      const counts = countOccurrences(documentTerms.flatMap((term) => positions.get(term) ?? []));
      const entries = [...counts].sort(([first], [second]) => first - second);
      return {
        indexes: entries.map(([index]) => index),
        values: entries.map(([, count]) => weighting(count)),
      };
    },
  };
}

export function dot(weights: Float64Array, { indexes, values }: SparseVector): number {
  let sum = 0;
  for (let at = 0; at < indexes.length; at += 1) {
    sum += (weights[indexes[at] ?? 0] ?? 0) * (values[at] ?? 0);
  }
  return sum;
}

export function addScaled(
  weights: Float64Array,
  { indexes, values }: SparseVector,
  scale: number,
): void {
  for (let at = 0; at < indexes.length; at += 1) {
    const index = indexes[at] ?? 0;
    weights[index] = (weights[index] ?? 0) + scale * (values[at] ?? 0);
  }
}

export function sparseDot(first: SparseVector, second: SparseVector): number {
  let sum = 0;
  let other = 0;
  first.indexes.forEach((index, at) => {
    while ((second.indexes[other] ?? Infinity) < index) other += 1;
    if (second.indexes[other] === index) {
      sum += (first.values[at] ?? 0) * (second.values[other] ?? 0);
    }
  });
  return sum;
}
