import type { Span } from '../text/span.ts';

export type { Span };

/** One value that a document gives, with the words it came from. */
export interface Finding<Value> {
  readonly value: Value;
  /** `derived` when the value is worked out from other statements. */
  readonly basis: 'stated' | 'derived';
  /** A flagged value stays out of the chart until a person accepts it. */
  readonly needsReview: boolean;
  /** Why the value is flagged, in plain words. Present only beside `needsReview`. */
  readonly reviewReasons?: readonly string[];
  /** Never empty. */
  readonly evidence: readonly Span[];
}

export function toFinding<Value>(
  value: Value,
  basis: Finding<Value>['basis'],
  evidence: readonly Span[],
): Finding<Value> {
  return { value, basis, needsReview: false, evidence };
}

export function flagForReview<Flagged extends Finding<unknown>>(
  finding: Flagged,
  reason: string,
): Flagged {
  const reviewReasons = [...(finding.reviewReasons ?? []), reason];
  return { ...finding, needsReview: true, reviewReasons };
}
