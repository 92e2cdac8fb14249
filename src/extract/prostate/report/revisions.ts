import { has } from './cues.ts';
import type { Draft } from './passage.ts';
import { bears, SIGN } from './signs.ts';

/** An addendum below the report runs to the end. One above it ends at the report's own diagnosis. */
function numberRevisions(passages: readonly Draft[]): void {
  let latest = 0;
  let current = 0;
  let originalHasBegun = false;
  let revisionHasContent = false;
  for (const passage of passages) {
    const { heading, cues } = passage;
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
    if (current > 0) revisionHasContent ||= bears(passage, SIGN.topic);
    else originalHasBegun ||= isDiagnosis || has(cues, 'gleason');
    // After quoting the original, an amendment goes on: "This should read ...".
    const resumes = current < latest && heading !== 'originalHeading' && has(cues, 'now');
    passage.revision = resumes ? latest : current;
  }
}

/** An addendum that says that the diagnosis stands, such as one on a genomic test, is a comment. */
function demoteIdleRevisions(passages: readonly Draft[]): void {
  const idle = new Set<number>();
  for (const { revision, cues } of passages) {
    if (revision > 0 && has(cues, 'unchanged')) idle.add(revision);
  }
  if (idle.size === 0) return;
  for (const passage of passages.filter(({ revision }) => idle.has(revision))) {
    passage.revision = 0;
    if (passage.section === 'diagnosis' && !bears(passage, SIGN.ofNodes))
      passage.section = 'comment';
  }
}

export function assignRevisions(passages: readonly Draft[]): void {
  if (!passages.some(({ heading }) => heading === 'revisionHeading')) return;
  numberRevisions(passages);
  demoteIdleRevisions(passages);
}
