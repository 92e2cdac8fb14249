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

/** The samples that have one term, and its value in each. */
interface Column {
  readonly positions: number[];
  readonly values: number[];
}

/** One question for each value that a term takes. Those of one term are neighbours. */
export function listQuestions(samples: readonly Sample[], dimensions: number): Question[] {
  const columns = Array.from({ length: dimensions }, (): Column | undefined => undefined);
  samples.forEach(({ vector: { indexes, values } }, position) => {
    indexes.forEach((term, at) => {
      const column = (columns[term] ??= { positions: [], values: [] });
      column.positions.push(position);
      column.values.push(values[at] ?? 0);
    });
  });
  const questions: Question[] = [];
  columns.forEach((column, term) => {
    if (!column) return;
    const { positions, values } = column;
    // Most terms take one value.
    if (values.every((value) => value === values[0])) {
      questions.push({ term, least: values[0] as number, yes: positions });
      return;
    }
    for (const least of new Set(values)) {
      const yes = positions.filter((_, at) => (values[at] as number) >= least);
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
