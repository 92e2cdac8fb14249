import { flagForReview, type Finding } from '../finding.ts';

/** Flags the finding once for each reason given. */
export function withDoubts<Flagged extends Finding<unknown>>(
  finding: Flagged,
  reasons: readonly (string | undefined)[],
): Flagged {
  return reasons.reduce<Flagged>(
    (flagged, reason) => (reason ? flagForReview(flagged, reason) : flagged),
    finding,
  );
}
