// Whether a structure is named for its invasion, and not as a specimen, a margin or a detail.
import { isDigit } from '../../../text/characters.ts';
import { linesUnder } from '../claims/answers.ts';
import { between, cueAt, firstTerm, firstWord, lastBefore, type Cue } from '../report/cues.ts';
import { Hint, Term, toKinds, Word } from '../report/kinds.ts';
import { isInLabel, type Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';

const NODAL = Term.node | Term.metastasis;
const SUBJECTS = toKinds({
  terms: NODAL | Term.gleason | Term.margin | Term.vesicle | Term.prostatectomy,
});
const LINES_ABOVE = 3;
const LINES_UNDER_MARGIN = 12;
/** "Site" and "length" stand this close before what they ask about. */
const DETAIL_REACH = 8;

/** A node has a capsule too. */
function isOfNodeCapsule({ text, passages }: Report, { index }: Passage, cue: Cue): boolean {
  for (let line = index; line >= 0 && line >= index - LINES_ABOVE; line--) {
    const subject = lastBefore((passages[line] as Passage).cues, SUBJECTS, cue.start);
    if (subject) return (subject.terms & NODAL) > 0 && /caps/i.test(text.slice(cue.start, cue.end));
  }
  return false;
}

/** "Prostate and seminal vesicles: carcinoma" names the specimen. */
function namesSpecimen({ cues }: Passage, index: number): boolean {
  const isOwnLabel =
    cueAt(cues, index + 1).words & Word.colon &&
    cueAt(cues, index - 1).words & Word.and &&
    cueAt(cues, index - 2).terms & Term.prostate;
  if (isOwnLabel) return true;
  const { terms, words } = between(cues, 0, cueAt(cues, index).start);
  const saysSomething = words & (Word.anyVerdict | Word.colon) || terms & Term.anyNoun;
  return (terms & Term.prostate) !== 0 && !saysSomething;
}

/** "Bladder neck and apical margins" names a margin; "margins and vesicles" does not. */
function namesMargin(passage: Passage, index: number): boolean {
  const { cues } = passage;
  const isVesicle = cueAt(cues, index).terms === Term.vesicle;
  const passedOver = isVesicle ? 0 : Word.anyJoiner;
  let next = index + 1;
  while (cueAt(cues, next).terms & Term.anyPlace || cueAt(cues, next).words & passedOver) next++;
  if (cueAt(cues, next).terms & (Term.margin | Term.ink)) return true;
  const margin = firstTerm(passage, Term.margin);
  if (!margin || margin.start > cueAt(cues, index).start) return false;
  return !(isVesicle && cueAt(cues, index - 1).words & Word.anyJoiner);
}

/** "Bladder neck: positive" in a list of margins. */
function isListedMargin(report: Report, line: Passage): boolean {
  const above = report.passages.slice(Math.max(0, line.index - LINES_UNDER_MARGIN), line.index);
  return above.some((passage) => {
    const margin = passage.words & Word.anyVerdict ? undefined : firstTerm(passage, Term.margin);
    return margin !== undefined && linesUnder(report, passage, margin).includes(line);
  });
}

/** "Site of extraprostatic extension" is printed whether or not there is any. */
function asksForDetail(passage: Passage, cue: Cue): boolean {
  const detail = firstWord(passage, Word.detail);
  if (!detail || detail.start > cue.start) return false;
  if (passage.label && !isInLabel(passage, detail)) return false;
  return isInLabel(passage, cue) || cue.start - detail.end < DETAIL_REACH;
}

/** Of the passage's cue at `index`. */
export function isAboutSpread(report: Report, passage: Passage, index: number): boolean {
  const { cues, terms, words, hints } = passage;
  const cue = cues[index] as Cue;
  if (words & Word.detail && asksForDetail(passage, cue)) return false;
  if (cue.terms & Term.confined) return !(terms & Term.node);
  if (cue.terms & Term.extension) {
    const { text } = report;
    const isInIdentifier =
      isDigit(text.charCodeAt(cue.start - 1)) || isDigit(text.charCodeAt(cue.end));
    return !isInIdentifier && !isOfNodeCapsule(report, passage, cue);
  }
  // A stage's definition lists alternatives: "pT3a: extension or invasion of the bladder neck".
  if (hints & Hint.tCode && terms & Term.stage && !(cue.terms & Term.vesicle)) return false;
  if (terms & Term.prostate && namesSpecimen(passage, index)) return false;
  if (terms & (Term.margin | Term.ink) && namesMargin(passage, index)) return false;
  return !(cue.terms & Term.bladderNeck) || !isListedMargin(report, passage);
}
