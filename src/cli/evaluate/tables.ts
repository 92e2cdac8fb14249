import type { Confusion } from '../../learn/confusion.ts';
import type { Estimate, Scores } from '../../learn/metrics.ts';

export type Cell = string | number;

/** The first `textColumns` columns are set left, and the figures right. */
export function formatTable(rows: readonly (readonly Cell[])[], textColumns = 1): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => String(row[column] ?? '').length)),
  );
  const pad = (cell: Cell, column: number): string => {
    const width = widths[column] ?? 0;
    return column < textColumns ? String(cell).padEnd(width) : String(cell).padStart(width);
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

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

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}
