import { flagForReview, type Finding } from '../finding.ts';

/** Flags the finding once for each reason given. */
export function withDoubts<Flagged extends Finding<unknown>>(
  finding: Flagged,
  reasons: readonly (string | undefined)[],
): Flagged {
  let flagged = finding;
  reasons.forEach((reason) => {
    if (reason) flagged = flagForReview(flagged, reason);
  });
  return flagged;
}
