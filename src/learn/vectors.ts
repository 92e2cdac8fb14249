import { countOccurrences, type Weighting } from './weighting.ts';

/** The terms that one text has, as ascending positions in a vocabulary, with their values. */
export interface SparseVector {
  readonly indexes: readonly number[];
  readonly values: readonly number[];
}

/** Sparse vectors end to end, so that visiting them at random seldom misses the processor's cache. */
export interface PackedRows {
  /** Where each row starts, and then where the last one ends. */
  readonly starts: Int32Array;
  readonly indexes: Int32Array;
  readonly values: Float64Array;
}

type Entries = SparseVector | PackedRows;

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
      const counts = countOccurrences(
        documentTerms.map((term) => positions.get(term)).filter((index) => index !== undefined),
      );
      const indexes = [...counts.keys()].sort((first, second) => first - second);
      return { indexes, values: indexes.map((index) => weighting(counts.get(index) ?? 0)) };
    },
  };
}

export function packRows(vectors: readonly SparseVector[]): PackedRows {
  const size = vectors.reduce((sum, { indexes }) => sum + indexes.length, 0);
  const starts = new Int32Array(vectors.length + 1);
  const indexes = new Int32Array(size);
  const values = new Float64Array(size);
  vectors.forEach((vector, row) => {
    const start = starts[row] as number;
    indexes.set(vector.indexes, start);
    values.set(vector.values, start);
    starts[row + 1] = start + vector.indexes.length;
  });
  return { starts, indexes, values };
}

/** `start` and `end` pick one of packed rows. */
export function dot(
  weights: Float64Array,
  { indexes, values }: Entries,
  start = 0,
  end = indexes.length,
): number {
  let sum = 0;
  for (let at = start; at < end; at += 1) {
    sum += (weights[indexes[at] as number] as number) * (values[at] as number);
  }
  return sum;
}

export function addScaled(
  weights: Float64Array,
  { indexes, values }: Entries,
  scale: number,
  start = 0,
  end = indexes.length,
): void {
  for (let at = start; at < end; at += 1) {
    const index = indexes[at] as number;
    weights[index] = (weights[index] as number) + scale * (values[at] as number);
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
