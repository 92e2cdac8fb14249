import type { Run } from './study.ts';

export const FACTORS = ['classifier', 'weighting', 'features'] as const;
export type Factor = (typeof FACTORS)[number];

/** F1 over all the runs that share one level of a factor, such as the classifier C4.5. */
export interface LevelSpread {
  readonly level: string;
  readonly max: number;
  readonly min: number;
  readonly mean: number;
  /** The sample variance. */
  readonly variance: number;
}

export interface FactorSpread {
  readonly factor: Factor;
  /** The share of F1's variance over all runs that lies between this factor's levels (η²). */
  readonly explained: number;
  /** Steadiest first. */
  readonly levels: readonly LevelSpread[];
}

export function f1Of({ f1 }: Pick<Run, 'f1'>): number {
  return f1?.value ?? 0;
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function meanSquaredDeviation(values: readonly number[]): number {
  const mean = meanOf(values);
  return meanOf(values.map((value) => (value - mean) ** 2));
}

/** Every level must have the same number of runs, as it does in a full study. */
export function spreadBy(factor: Factor, runs: readonly Run[]): FactorSpread {
  const levels = [...new Set(runs.map((run) => run[factor]))].map((level) => {
    const scores = runs.filter((run) => run[factor] === level).map(f1Of);
    return {
      level,
      max: Math.max(...scores),
      min: Math.min(...scores),
      mean: meanOf(scores),
      variance: (meanSquaredDeviation(scores) * scores.length) / (scores.length - 1),
    };
  });
  const overall = meanSquaredDeviation(runs.map(f1Of));
  const between = meanSquaredDeviation(levels.map(({ mean }) => mean));
  return {
    factor,
    explained: overall === 0 ? 0 : between / overall,
    levels: levels.sort((first, second) => first.variance - second.variance),
  };
}
