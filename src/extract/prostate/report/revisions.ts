import { holdsAt } from '../../../text/patterns.ts';
import { Hint, Term, toKinds } from './kinds.ts';
import { holding, type Draft, type Passage } from './passage.ts';

const UNCHANGED = toKinds({ hints: Hint.unchanged });

const EARLIER = String.raw`previous(?:ly)?|prior|earlier|former|initial|original|superseded|withdrawn`;
/** Sticky, at a heading, whose first word may stand before it. */
const EARLIER_TEXT = new RegExp(
  String.raw`(?<=(?:^|\n)\W{0,8}(?:${EARLIER}) (?:[a-z]{1,12} )?)diagnos|(?:${EARLIER}) diagnos|(?:final )?diagnosis\W{1,4}(?:${EARLIER}|before|as (?:first|${EARLIER}))`,
  'iy',
);

/** Whether it heads the text that an amendment replaces, as "Previous diagnosis" does. */
export function isOfEarlierText(text: string, { heading, start }: Passage): boolean {
  return heading === 'original' || (heading !== undefined && holdsAt(EARLIER_TEXT, text, start));
}

/** An addendum below the report runs to the end. One above it ends at the report's own diagnosis. */
function numberRevisions(text: string, passages: readonly Draft[]): void {
  let latest = 0;
  let current = 0;
  let originalHasBegun = false;
  let revisionHasContent = false;
  passages.forEach((passage) => {
    const { heading, terms, hints } = passage;
    const isDiagnosis = heading === 'diagnosis';
    const isEarlier = isOfEarlierText(text, passage);
    if (heading === 'revision') {
      current = ++latest;
      revisionHasContent = false;
    } else if (
      (isEarlier && (heading === 'original' || revisionHasContent)) ||
      (isDiagnosis && revisionHasContent && !originalHasBegun)
    ) {
      current = 0;
    }
    if (current > 0) revisionHasContent ||= (terms & Term.anyTopic) !== 0;
    else originalHasBegun ||= isDiagnosis || (terms & Term.gleason) !== 0;
    // After quoting the original, an amendment goes on: "This should read ...".
    const resumes = current < latest && !isEarlier && hints & Hint.now;
    passage.revision = resumes ? latest : current;
  });
}

/** An addendum that says that the diagnosis stands, such as one on a genomic test, is a comment. */
function demoteIdleRevisions(passages: readonly Draft[]): void {
  const idle = new Set(holding(passages, UNCHANGED).map(({ revision }) => revision));
  idle.delete(0);
  if (idle.size === 0) return;
  for (const passage of passages.filter(({ revision }) => idle.has(revision))) {
    passage.revision = 0;
    if (passage.section === 'diagnosis' && !(passage.terms & Term.node))
      passage.section = 'comment';
  }
}

export function assignRevisions(
  text: string,
  passages: readonly Draft[],
  headed: readonly Passage[],
): void {
  if (!headed.some(({ heading }) => heading === 'revision')) return;
  numberRevisions(text, passages);
  demoteIdleRevisions(passages);
}
