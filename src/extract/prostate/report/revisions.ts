import { has, hasRole } from './cues.ts';
import type { Statement } from './statements.ts';

/**
 * For each statement, 0 in the original report, 1 in its first addendum or amendment, and so on.
 * An addendum below the report runs to the end. One above it ends at the report's own diagnosis.
 */
export function assignRevisions(statements: readonly Statement[]): number[] {
  if (!statements.some(({ heading }) => heading === 'revisionHeading'))
    return statements.map(() => 0);
  const revisions: number[] = [];
  let latest = 0;
  let current = 0;
  let originalHasBegun = false;
  let revisionHasContent = false;
  for (const { heading, cues } of statements) {
    const isDiagnosis = heading === 'diagnosisHeading';
    if (heading === 'revisionHeading') {
      current = ++latest;
      revisionHasContent = false;
    } else if (
      heading === 'originalHeading' ||
      (isDiagnosis && revisionHasContent && !originalHasBegun)
    ) {
      current = 0;
    }
    if (current > 0) revisionHasContent ||= hasRole(cues, 'topic');
    else originalHasBegun ||= isDiagnosis || has(cues, 'gleason');
    // After quoting the original, an amendment goes on: "This should read ...".
    const resumes = current < latest && heading !== 'originalHeading' && has(cues, 'now');
    revisions.push(resumes ? latest : current);
  }
  return revisions;
}

/** The addenda that say that the diagnosis stands, such as one that reports a genomic test. */
export function findIdleRevisions(
  statements: readonly Statement[],
  revisions: readonly number[],
): Set<number> {
  const idle = new Set<number>();
  revisions.forEach((revision, index) => {
    if (revision > 0 && has((statements[index] as Statement).cues, 'unchanged')) idle.add(revision);
  });
  return idle;
}
