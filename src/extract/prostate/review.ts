import { flagForReview, type Finding } from '../finding.ts';

/** Flags the finding, if there is a reason. */
export function withDoubt<Flagged extends Finding<unknown>>(
  finding: Flagged,
  reason: string | undefined,
): Flagged {
  return reason === undefined ? finding : flagForReview(finding, reason);
}

export function withDoubts<Flagged extends Finding<unknown>>(
  finding: Flagged,
  reasons: readonly string[] | undefined,
): Flagged {
  return reasons?.length ? reasons.reduce<Flagged>(flagForReview, finding) : finding;
}
