import type { Scores } from '../../../learn/metrics.ts';
import { f1Of, type FactorSpread } from '../../../learn/study/factors.ts';
import type { Run } from '../../../learn/study/study.ts';
import { formatShare } from '../../terminal/scores.ts';
import { count, formatTable, type Cell } from '../../terminal/tables.ts';

export interface Comparison {
  readonly certificates: number;
  readonly cancerDeaths: number;
  readonly folds: number;
  /** Best first. */
  readonly runs: readonly Run[];
  readonly baselines: readonly (Scores & { readonly name: string })[];
  readonly factors: readonly FactorSpread[];
}

const DIGITS = 4;
const SCORE_HEADINGS = ['precision', 'recall', 'F1', '95% interval', 'TP', 'FN', 'FP', 'TN'];

export function formatComparison(comparison: Comparison): string {
  const { certificates, cancerDeaths, folds, runs, baselines, factors } = comparison;
  const ranked = runs.map(({ classifier, features, weighting, ...scores }, index) => [
    index + 1,
    classifier,
    features,
    weighting,
    ...scoreCells(scores),
  ]);
  return [
    `${count(runs.length, 'run')} of ${folds}-fold cross-validation on ${count(certificates, 'certificate')}, with ${count(cancerDeaths, 'cancer death')}`,
    formatTable([['rank', 'classifier', 'features', 'weighting', ...SCORE_HEADINGS], ...ranked], 4),
    formatTable([
      ['baseline', ...SCORE_HEADINGS],
      ...baselines.map(({ name, ...scores }) => [name, ...scoreCells(scores)]),
    ]),
    ...factors.map(formatFactor),
  ].join('\n\n');
}

function scoreCells(scores: Scores): Cell[] {
  const { precision, sensitivity, f1 } = scores;
  return [
    ...[precision?.value, sensitivity?.value, f1Of(scores)].map(figure),
    `${formatShare(f1?.low)}-${formatShare(f1?.high)}`,
    scores.truePositives,
    scores.falseNegatives,
    scores.falsePositives,
    scores.trueNegatives,
  ];
}

function formatFactor({ factor, explained, levels }: FactorSpread): string {
  const rows = levels.map(({ level, max, min, mean, variance }) => [
    level,
    ...[max, min, max - min, mean].map(figure),
    variance.toFixed(DIGITS + 1),
  ]);
  return [
    `F1 by ${factor}, which explains ${(explained * 100).toFixed(1)}% of its variance`,
    formatTable([[factor, 'max', 'min', 'range', 'mean', 'variance'], ...rows]),
  ].join('\n');
}

function figure(share: number | undefined): string {
  return formatShare(share, DIGITS);
}
