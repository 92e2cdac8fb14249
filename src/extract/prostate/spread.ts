// How far the tumour has grown: through the capsule, into a vesicle, the bladder neck or beyond.
import { isDigit } from '../../text/characters.ts';
import { toFinding, type Finding } from '../finding.ts';
import { linesUnder } from './claims/answers.ts';
import { givesBothAnswers } from './claims/both-answers.ts';
import { claimsAt, type Claim } from './claims/index.ts';
import type { Presence } from './findings.ts';
import { between, cueAt, firstTerm, firstWord, lastBefore, seek, type Cue } from './report/cues.ts';
import { Hint, Term, toKinds, Word } from './report/kinds.ts';
import { isInLabel, type Passage } from './report/passage.ts';
import type { Report } from './report/report.ts';
import { withDoubt } from './review.ts';
import { authorityOf, disagreement } from './settle.ts';

export interface Spread {
  readonly extension: Finding<Presence> | undefined;
  readonly vesicle: Finding<Presence> | undefined;
  readonly bladderNeck: Finding<Presence> | undefined;
  /** The rectum, bladder wall, levator muscle, sphincter or pelvic wall. */
  readonly neighbour: Finding<Presence> | undefined;
}

const SPREAD = toKinds({ terms: Term.anySpread });
const NODAL = Term.node | Term.metastasis;
const SUBJECTS = toKinds({
  terms: NODAL | Term.gleason | Term.margin | Term.vesicle | Term.prostatectomy,
});
const LINES_ABOVE = 3;
const LINES_UNDER_MARGIN = 12;
/** "Not" and "non" stand this close before "organ confined". */
const NEGATION_REACH = 8;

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
  return isInLabel(passage, cue) || cue.start - detail.end < NEGATION_REACH;
}

function isAboutSpread(report: Report, passage: Passage, index: number): boolean {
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

/** "Organ confined" denies extension, unless it is denied itself. */
function asClaimOfExtension({ passage, said, evidence }: Claim, confined: Cue): Claim {
  const { cues, label, words } = passage;
  const isBareNo = label?.length === cues.length - 2;
  const isJustBefore = ({ start, end }: Cue): boolean =>
    start < confined.start && confined.start - end <= NEGATION_REACH;
  const isDenied =
    words & Word.negation &&
    (isBareNo || cues.some((cue) => cue.words & Word.negation && isJustBefore(cue)));
  return { verdict: isDenied ? 'present' : 'absent', passage, said, evidence };
}

/** Fat that was sent apart and is benign says nothing of the gland's own edge. */
function isAboutFatInvasion({ verdict, said: { terms } }: Claim): boolean {
  if (verdict === 'present') return !(terms & Term.node);
  return verdict === 'absent' && (terms & Term.invasion) !== 0;
}

/** A flat "no", as against one clear side, one confined nodule or a remark. */
function isFlatDenial({ said, passage }: Claim): boolean {
  return (
    !(said.terms & (Term.anyPlace | Term.confined | Term.fat)) && passage.section !== 'comment'
  );
}

/** The best claim of each sort about one structure, in the latest revision that has any. */
interface Tally {
  readonly revision: number;
  present: Claim | undefined;
  absent: Claim | undefined;
  denial: Claim | undefined;
  isDoubted: boolean;
}

function count(sofar: Tally | undefined, claim: Claim): Tally | undefined {
  const { verdict } = claim;
  const { revision } = claim.passage;
  if (verdict === 'unstated' || verdict === 'unsampled') return sofar;
  if (sofar && sofar.revision > revision) return sofar;
  const tally =
    sofar?.revision === revision
      ? sofar
      : { revision, present: undefined, absent: undefined, denial: undefined, isDoubted: false };
  if (verdict === 'absent' || verdict === 'benign') {
    tally.absent ??= claim;
    if (!tally.denial && isFlatDenial(claim)) tally.denial = claim;
  } else if (verdict === 'present') {
    if (!tally.present || authorityOf(claim) > authorityOf(tally.present)) tally.present = claim;
  } else if (verdict === 'doubtful') {
    tally.isDoubted = true;
  }
  return tally;
}

/** One involved side or nodule is enough, but a flat denial beside it is a conflict. */
function settle(text: string, name: string, tally: Tally): Finding<Presence> | undefined {
  const { present, denial } = tally;
  const conflict = present && denial && disagreement(present, name, denial, 'its absence');
  if (present && (!denial || authorityOf(present) >= authorityOf(denial)))
    return withDoubt(toFinding<Presence>('present', 'stated', present.evidence), conflict);
  const shown = denial ?? tally.absent;
  if (!shown) return undefined;
  const absent = withDoubt(toFinding<Presence>('absent', 'stated', shown.evidence), conflict);
  if (givesBothAnswers(text, shown.passage))
    return withDoubt(absent, `The line on ${name} gives both answers.`);
  return tally.isDoubted ? withDoubt(absent, `The report is in doubt about ${name}.`) : absent;
}

export function readSpread(report: Report): Spread {
  const { text } = report;
  let extension: Tally | undefined;
  let vesicle: Tally | undefined;
  let bladderNeck: Tally | undefined;
  let neighbour: Tally | undefined;
  for (const passage of report.about.spread) {
    const { cues, section, isOtherOrgan, hints } = passage;
    if (isOtherOrgan || section === 'frozen' || hints & Hint.grossWord) continue;
    for (let index = seek(cues, SPREAD, 0); index >= 0; index = seek(cues, SPREAD, index + 1)) {
      if (!isAboutSpread(report, passage, index)) continue;
      const cue = cues[index] as Cue;
      const { terms } = cue;
      for (const claim of claimsAt(report, passage, cue)) {
        if (terms & Term.vesicle) vesicle = count(vesicle, claim);
        else if (terms & Term.bladderNeck) bladderNeck = count(bladderNeck, claim);
        else if (terms & Term.neighbour) neighbour = count(neighbour, claim);
        else if (terms & Term.confined)
          extension = count(extension, asClaimOfExtension(claim, cue));
        else if (terms & Term.extension || isAboutFatInvasion(claim))
          extension = count(extension, claim);
      }
    }
  }
  return {
    extension: extension && settle(text, 'extraprostatic extension', extension),
    vesicle: vesicle && settle(text, 'seminal vesicle invasion', vesicle),
    bladderNeck: bladderNeck && settle(text, 'bladder neck invasion', bladderNeck),
    neighbour: neighbour && settle(text, 'invasion of a neighbouring organ', neighbour),
  };
}
