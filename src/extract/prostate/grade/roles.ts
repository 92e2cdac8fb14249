// What a grade is the grade of.
import { holdsAt } from '../../../text/patterns.ts';
import { between, firstFrom, firstWord, lastBefore, type Wording } from '../report/cues.ts';
import { Hint, shareKind, Term, toKinds, Word } from '../report/kinds.ts';
import { answerOf, type Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { isRetracted, type Located } from '../settle.ts';
import type { GradeMention } from './mentions.ts';

/** `aside` is a margin, a metastasis or another time. */
export type GradeRole = 'overall' | 'dominant' | 'plain' | 'lesser' | 'aside';

export interface Grade extends GradeMention {
  readonly role: GradeRole;
}

const SUBJECTS = toKinds({
  terms: Term.margin | Term.biopsy | Term.prostatectomy,
  hints: Hint.now,
});
const EARLIER_GRADE_ENDS = toKinds({ words: Word.but, hints: Hint.plus });
const CLAUSE_ENDS = toKinds({
  terms: Term.gleason,
  words: Word.and | Word.with | Word.without | Word.but | Word.except | Word.colon,
});
const PROGNOSIS = toKinds({ hints: Hint.prognosis });
const ROLE_WORDS = Word.overall | Word.dominant | Word.lesser;
const THEN_ELSEWHERE =
  /[^.,;\n]{0,24}?\b(?:at|on|in) (?:the |a |his )?(?:\w{1,20} ){0,2}?(?:margin|biops|ink)/iy;
const LOOKS_BACK =
  /(?:\(|\bin |\bfrom )(?:19|20)\d\d\b\D{0,24}gleason\D{0,12}$|\(was (?:gleason )?$/i;
/** "The Gleason 3+3 carcinoma seen in the earlier biopsy", but not "as in the earlier biopsy". */
const THEN_EARLIER =
  /[^.,;]{0,32}?\b(?<!\b(?:as|than|that|like)\b[^.,;]{0,12})(?:in|on|from)\s{1,16}(?:(?:the|an?|his)\s{1,16})?(?:earlier|previous|prior|original)\b/iy;
const NAMES_A_SYSTEM = /isup|who|modif|consensus|revis|criteria/i;
const OUTSIDE_MATERIAL = /outside (?:slides?|case|material)/i;
const PAST_REACH = 64;
const REACH_AFTER = 32;
/** A nodule's heading, such as "Dominant nodule:", governs this many lines. */
const HEADING_REACH = 3;

/** Where the cues that describe a grade begin: after any other grade in the sentence. */
function startOfClause({ passage, start }: Located): number {
  return lastBefore(passage.cues, EARLIER_GRADE_ENDS, start - 1)?.end ?? passage.start;
}

/** The cues that describe one grade: those before it in its clause, and a few just after. */
function cuesAround(mention: Located): Wording {
  const { passage, end } = mention;
  const later = firstFrom(passage.cues, CLAUSE_ENDS, end);
  const to = Math.min(later?.start ?? passage.end, end + REACH_AFTER);
  return between(passage.cues, startOfClause(mention), to);
}

function roleIn(wording: Wording): GradeRole | undefined {
  if (!(wording.words & ROLE_WORDS)) return undefined;
  if (wording.words & Word.overall) return 'overall';
  return firstWord(wording, ROLE_WORDS)?.words === Word.dominant ? 'dominant' : 'lesser';
}

/** "(2016, Gleason 3+3)" and "(was 4+4)", but not "ISUP 2014 Gleason score". */
function isOfThePast(text: string, { passage, start, end }: Located): boolean {
  if (passage.section === 'comment' && holdsAt(THEN_EARLIER, text, end)) return true;
  const before = text.slice(Math.max(passage.start, start - PAST_REACH), start);
  return LOOKS_BACK.test(before) && !NAMES_A_SYSTEM.test(before);
}

/** "Outside slides, prostate biopsy: carcinoma" is the reviewing pathologist's own diagnosis. */
function isUnderReview(text: string, passage: Passage): boolean {
  const { label, terms, section, start } = passage;
  if (!label || !(label.hints & Hint.prior) || section === 'comment') return false;
  const answer = answerOf(passage);
  if (!(answer.terms & Term.tumour && terms & Term.anyOperation) || answer.hints & Hint.prior)
    return false;
  return OUTSIDE_MATERIAL.test(text.slice(start, label.colon.start));
}

export function isAside(text: string, mention: Located, isResection: boolean): boolean {
  const { passage, start, end } = mention;
  if (!isResection && isUnderReview(text, passage)) return false;
  if (isRetracted(text, mention) || isOfThePast(text, mention)) return true;
  // "Survival at five years: Gleason 3+3, 96%" grades no one.
  if (passage.hints & Hint.prognosis && lastBefore(passage.cues, PROGNOSIS, start)) return true;
  if (!isResection && !(passage.terms & Term.metastasis)) return false;
  const before = between(passage.cues, startOfClause(mention), start);
  const { terms, words } = before;
  // "Carcinoma with a metastasis, Gleason 4+3" still grades the carcinoma.
  const isInPassing = before.first.terms & Term.tumour && words & Word.with;
  if (terms & Term.metastasis && !(words & Word.clear) && !isInPassing) return true;
  if (!isResection) return false;
  if (!shareKind(before, SUBJECTS))
    return !(terms & Term.tumour) && holdsAt(THEN_ELSEWHERE, text, end);
  const subject = lastBefore(before.cues, SUBJECTS, passage.end)?.terms;
  // "Negative margins, Gleason 3+4" has moved on from the margins.
  return subject === Term.biopsy || (subject === Term.margin && !(words & Word.clear));
}

function roleFromAbove({ passages }: Report, { index }: Passage): GradeRole | undefined {
  for (let above = index - 1; above >= 0 && above >= index - HEADING_REACH; above--) {
    const line = passages[above] as Passage;
    if (line.hints & Hint.plus || line.terms & Term.anyOperation) return undefined;
    if (line.words & ROLE_WORDS && !(line.words & Word.detail)) return roleIn(line);
  }
  return undefined;
}

export function roleOf(report: Report, mention: Located, isResection: boolean): GradeRole {
  const { passage } = mention;
  if (isAside(report.text, mention, isResection)) return 'aside';
  const own = passage.words & ROLE_WORDS ? roleIn(cuesAround(mention)) : undefined;
  return own ?? roleFromAbove(report, passage) ?? 'plain';
}
