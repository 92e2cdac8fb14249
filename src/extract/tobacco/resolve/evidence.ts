import type { Amount } from '../../../text/amount.ts';
import type { Span } from '../../../text/span.ts';
import { toFinding, type Finding } from '../../finding.ts';
import type { QuantityFinding } from '../findings.ts';

/** An amount with the words that it rests on. */
export interface Supported {
  readonly amount: Amount;
  readonly spans: readonly Span[];
}

/** Spans this close are one phrase: "1 ppd" and "for 30 years". */
const LONGEST_GAP = 3;

export function toEvidence(spans: readonly Span[]): readonly Span[] {
  if (spans.length === 1) return spans;
  const merged: Span[] = [];
  for (const span of spans.toSorted((one, other) => one.start - other.start)) {
    const last = merged.at(-1);
    if (!last || span.start > last.end + LONGEST_GAP) merged.push(span);
    else merged[merged.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
  }
  return merged;
}

function round(value: number): number {
  return Math.round(value * 1000) / 1000;
}

export function toQuantity(
  { amount, spans }: Supported,
  basis: Finding<number>['basis'],
): QuantityFinding {
  const finding = toFinding(round(amount.value), basis, toEvidence(spans));
  if (amount.low === amount.high) return finding;
  return {
    ...finding,
    range: [round(amount.low), amount.high === null ? null : round(amount.high)],
  };
}
