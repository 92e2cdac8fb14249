import type { Confusion } from '../../learn/confusion.ts';
import type { Estimate, Scores } from '../../learn/metrics.ts';
import { formatTable } from './tables.ts';

/** One error in thousands must not read as a perfect score. */
export function formatShare(share: number | undefined, digits = 3): string {
  if (share === undefined) return '-';
  return (share < 1 ? Math.min(share, 1 - 10 ** -digits) : share).toFixed(digits);
}

export function formatEstimate(estimate: Estimate | null): string {
  if (!estimate) return '-';
  const { value, low, high } = estimate;
  return `${formatShare(value)} (${formatShare(low)}-${formatShare(high)})`;
}

export const SCORE_HEADINGS = ['sensitivity', 'specificity', 'F1'];

export function scoreCells({ sensitivity, specificity, f1 }: Scores): string[] {
  return [sensitivity, specificity, f1].map(formatEstimate);
}

/** The matrix, then each class against the rest. */
export function formatConfusion({ labels, matrix, byLabel }: Confusion): string {
  const counts = labels.map((label, row) => [label, ...(matrix[row] ?? [])]);
  const scores = byLabel.map((one) => [one.label, ...scoreCells(one)]);
  return [
    formatTable([['expected \\ found', ...labels], ...counts]),
    formatTable([['class', ...SCORE_HEADINGS], ...scores]),
  ].join('\n\n');
}
