// What a grade is the grade of.
import { has, hasAny, hasRole, holdsAt, type Cue, type Kind } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';
import { answerOf } from '../report/statements.ts';
import { isRetracted, type Located } from '../settle.ts';
import type { GradeMention } from './mentions.ts';

/** `aside` is a margin, a metastasis or another time. */
export type GradeRole = 'overall' | 'dominant' | 'plain' | 'lesser' | 'aside';

export interface Grade extends GradeMention {
  readonly role: GradeRole;
}

const SUBJECTS: readonly Kind[] = ['margin', 'biopsy', 'prostatectomy', 'now'];
const CLAUSE_ENDS: readonly Kind[] = [
  'and',
  'with',
  'without',
  'but',
  'except',
  'colon',
  'gleason',
];
const THEN_ELSEWHERE =
  /[^.,;\n]{0,24}?\b(?:at|on|in) (?:the |a |his )?(?:\w{1,20} ){0,2}?(?:margin|biops|ink)/iy;
const LOOKS_BACK =
  /(?:\(|\bin |\bfrom )(?:19|20)\d\d\b\D{0,24}gleason\D{0,12}$|\(was (?:gleason )?$/i;
const NAMES_A_SYSTEM = /isup|who|modif|consensus|revis|criteria/i;
const OUTSIDE_MATERIAL = /outside (?:slides?|case|material)/i;
const PAST_REACH = 64;
const REACH_AFTER = 32;
/** A nodule's heading, such as "Dominant nodule:", governs this many lines. */
const HEADING_REACH = 3;

/** The cues that describe one grade: those before it in its clause, and a few just after. */
function cuesAround({ passage, start, end }: Located): Cue[] {
  const { cues } = passage;
  const earlier = cues.findLast(
    (cue) => cue.end < start && (cue.kind === 'but' || cue.kind === 'plus'),
  );
  const later = cues.find((cue) => cue.start >= end && CLAUSE_ENDS.includes(cue.kind));
  const from = earlier?.end ?? passage.start;
  const to = Math.min(later?.start ?? passage.end, end + REACH_AFTER);
  return cues.filter((cue) => cue.start >= from && cue.start < to);
}

function roleIn(cues: readonly Cue[]): GradeRole | undefined {
  if (has(cues, 'overall')) return 'overall';
  for (const { kind } of cues) if (kind === 'dominant' || kind === 'lesser') return kind;
  return undefined;
}

/** "(2016, Gleason 3+3)" and "(was 4+4)", but not "ISUP 2014 Gleason score". */
function isOfThePast(text: string, { passage, start }: Located): boolean {
  const before = text.slice(Math.max(passage.start, start - PAST_REACH), start);
  return LOOKS_BACK.test(before) && !NAMES_A_SYSTEM.test(before);
}

/** "Outside slides, prostate biopsy: carcinoma" is the reviewing pathologist's own diagnosis. */
function isUnderReview(text: string, { passage }: Located): boolean {
  const { label, cues, section, start } = passage;
  if (!label || section === 'comment' || !has(label, 'prior')) return false;
  const answer = answerOf(passage);
  const isDiagnosis = has(answer, 'tumour') && !has(answer, 'prior') && hasRole(cues, 'operation');
  return isDiagnosis && OUTSIDE_MATERIAL.test(text.slice(start, cues[label.length]?.start));
}

function isAside(
  text: string,
  mention: Located,
  cues: readonly Cue[],
  isResection: boolean,
): boolean {
  if (!isResection && isUnderReview(text, mention)) return false;
  if (isRetracted(text, mention) || isOfThePast(text, mention)) return true;
  const before = cues.filter(({ start }) => start < mention.start);
  // "Carcinoma with a metastasis, Gleason 4+3" still grades the carcinoma.
  const isInPassing = before[0]?.kind === 'tumour' && has(before, 'with');
  if (has(before, 'metastasis') && !has(before, 'clear') && !isInPassing) return true;
  if (!isResection) return false;
  if (!hasAny(before, SUBJECTS))
    return !has(before, 'tumour') && holdsAt(THEN_ELSEWHERE, text, mention.end);
  const subject = before.findLast(({ kind }) => SUBJECTS.includes(kind));
  // "Negative margins, Gleason 3+4" has moved on from the margins.
  const isAtMargin = subject?.kind === 'margin' && !has(before, 'clear');
  return isAtMargin || subject?.kind === 'biopsy';
}

function roleFromAbove(
  { passages }: Report,
  { passage: { index } }: Located,
): GradeRole | undefined {
  for (let above = index - 1; above >= Math.max(0, index - HEADING_REACH); above--) {
    const { cues } = passages[above] as Passage;
    if (has(cues, 'plus') || hasRole(cues, 'operation')) return undefined;
    const role = has(cues, 'detail') ? undefined : roleIn(cues);
    if (role) return role;
  }
  return undefined;
}

export function roleOf(report: Report, mention: Located, isResection: boolean): GradeRole {
  const cues = cuesAround(mention);
  if (isAside(report.text, mention, cues, isResection)) return 'aside';
  return roleIn(cues) ?? roleFromAbove(report, mention) ?? 'plain';
}
