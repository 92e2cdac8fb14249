// The statements about surgical margins, and what the rules make of each.
import { claimsAt, type Claim } from '../claims/index.ts';
import { judgeSentence } from '../claims/sentence.ts';
import { between, cuesOf, firstTerm, firstWord, type Cue } from '../report/cues.ts';
import { Hint, Term, toKinds, Word } from '../report/kinds.ts';
import { answerOf, type Label, type Passage } from '../report/passage.ts';
import { quote } from '../report/quote.ts';
import type { Report } from '../report/report.ts';

const MARGIN = toKinds({ terms: Term.margin });
const EDGE = Term.margin | Term.ink;
const MEASURE = /^\W{0,8}(?:0?\.\d|[1-9])/;

/** "Tumour is in the margin's section, but not at the ink": the ink decides. */
function deniedInk(passage: Passage): Cue | undefined {
  const ink = firstTerm(passage, Term.ink);
  const turn = ink && firstWord(passage, Word.but);
  if (!turn || ink.start < turn.start) return undefined;
  const { terms, words } = between(passage.cues, turn.start, passage.end);
  const isDenied =
    words & Word.negation || (words & Word.clear && passage.first.terms & Term.tumour);
  return isDenied && !(words & Word.rest || terms & Term.anyPlace) ? ink : undefined;
}

/** The word that makes a passage one about margins, though it names none. */
function standIn(passage: Passage): Cue | undefined {
  const { terms, words, label } = passage;
  // "Tumour at ink" is a margin; "the left side is inked black" is not.
  if (terms & Term.ink)
    return terms & Term.anyNoun || words & Word.anyVerdict
      ? firstTerm(passage, Term.ink)
      : undefined;
  // "Apex, further excision:" is a margin in all but name.
  const isFurther = label && label.words & Word.final && terms & Term.anySite;
  return isFurther && !(terms & Term.node) ? firstWord(passage, Word.final) : undefined;
}

function marginCues(passage: Passage): Cue[] {
  const only = passage.terms & Term.margin ? deniedInk(passage) : standIn(passage);
  return only ? [only] : cuesOf(passage.cues, MARGIN);
}

function isCandidate(passage: Passage): boolean {
  if (passage.hints & Hint.grossWord) return false;
  return (passage.terms & Term.margin) !== 0 || standIn(passage) !== undefined;
}

/** The paper's "potential margin sentences". */
export function findCandidates({ about }: Report): Passage[] {
  return about.margin.filter(isCandidate);
}

/** "Length of positive margin" and "Gleason pattern at margin" are printed whatever the status. */
export function asksForDetail({ terms, words, hints, first, label }: Passage): boolean {
  if (label) {
    const namesDetail =
      label.words & (Word.detail | Word.benign) || label.terms & (Term.gleason | Term.extension);
    return (label.terms & Term.margin && namesDetail) !== 0;
  }
  if (!(first.words & Word.detail || first.terms & Term.gleason) || hints & Hint.plus) return false;
  return !(terms & Term.tumour && words & Word.involved && words & Word.anyPlacing);
}

function isAboutTumourAtEdge({ verdict, said, passage }: Claim): boolean {
  const { terms, words } = said;
  // "Extension cannot be assessed at the margin" doubts the extension.
  if (verdict === 'doubtful') return said.first.terms !== Term.extension || (words & Word.and) > 0;
  if (verdict !== 'present') return true;
  const { label } = passage;
  if (label && label.terms & Term.node && !(label.terms & Term.margin)) return false;
  // Tumour in further tissue is not thereby at its edge.
  if (!(terms & EDGE)) return false;
  // A tear made after the gland was removed is no surgical margin.
  if (passage.hints & Hint.artefact) return false;
  // "PIN extends to the margin".
  return !(terms & Term.otherTopic) || (terms & Term.tumour || words & Word.colon) !== 0;
}

/** "Distance to nearest margin: 2 mm" means that there is one, unless it is 0. */
function claimOfDistance(text: string, passage: Passage, { colon }: Label): Claim | undefined {
  const answer = answerOf(passage);
  const margin = firstTerm(answer, Term.margin);
  const stated = margin && judgeSentence(answer, margin)?.verdict;
  const verdict = stated ?? (MEASURE.test(text.slice(colon.end, passage.end)) ? 'near' : undefined);
  return verdict && { verdict, passage, said: passage, evidence: [quote(text, passage)] };
}

export function addMarginClaims(claims: Claim[], report: Report, passage: Passage): void {
  const { label } = passage;
  if (label && label.words & Word.near && label.terms & Term.margin) {
    const claim = claimOfDistance(report.text, passage, label);
    if (claim) claims.push(claim);
  } else if (!asksForDetail(passage)) {
    for (const cue of marginCues(passage)) {
      for (const claim of claimsAt(report, passage, cue)) {
        if (isAboutTumourAtEdge(claim)) claims.push(claim);
      }
    }
  }
}
