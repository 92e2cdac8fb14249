import type { Sample, SparseVector } from '../vectors.ts';

/** What a node of a tree can ask: is this term's value at least `least`? */
export interface Question {
  readonly term: number;
  readonly least: number;
  /** The positions of the training samples that answer yes. */
  readonly yes: readonly number[];
}

/** How many samples, or how much weight, each class has. */
export interface Tally {
  positive: number;
  negative: number;
}

/** One question for each value that a term takes. Those of one term are neighbours. */
export function listQuestions(samples: readonly Sample[], dimensions: number): Question[] {
  const columns = Array.from(
    { length: dimensions },
    (): [number, number][] | undefined => undefined,
  );
  samples.forEach(({ vector: { indexes, values } }, position) => {
    indexes.forEach((term, at) => (columns[term] ??= []).push([position, values[at] ?? 0]));
  });
  const questions: Question[] = [];
  columns.forEach((column, term) => {
    if (!column) return;
    for (const least of new Set(column.map(([, value]) => value))) {
      const yes = column.filter(([, value]) => value >= least).map(([position]) => position);
      questions.push({ term, least, yes });
    }
  });
  return questions;
}

export function answer({ term, least }: Question, { indexes, values }: SparseVector): boolean {
  return (values[indexes.indexOf(term)] ?? 0) >= least;
}

/** The entropy of a two-way division in bits, times its size. */
export function information(first: number, second: number): number {
  if (first <= 0 || second <= 0) return 0;
  const size = first + second;
  return first * Math.log2(size / first) + second * Math.log2(size / second);
}

/** The information still needed to tell the classes apart once `yes` is split off from `all`. */
export function informationAfterSplit(all: Tally, yes: Tally): number {
  return (
    information(yes.positive, yes.negative) +
    information(all.positive - yes.positive, all.negative - yes.negative)
  );
}
