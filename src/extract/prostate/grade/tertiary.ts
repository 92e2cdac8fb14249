import { toFinding, type Finding } from '../../finding.ts';
import { claimsAt } from '../claims/index.ts';
import { between, firstFrom, firstTerm, type Cue } from '../report/cues.ts';
import { ANY_VERDICT, Hint, Term, toKinds, Word } from '../report/kinds.ts';
import { holding, isInLabel, type Passage } from '../report/passage.ts';
import { quote } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { TERTIARY_PATTERN } from './patterns.ts';
import { roleOf, type Grade } from './roles.ts';

/** "Minor" must be of a pattern, not of a nodule or a change. */
const NAMES_A_PATTERN = /^t|component|pattern|grade/i;
const ANSWER_ON_NEXT_LINE = /^[^\n]{0,60}\n\s{0,12}(?:pattern |grade )?[345]\b(?![.)] ?\w)/i;
const NAMED_FIRST = /(?:pattern|grade) ([345])\b[^\d]{0,30}$/i;
const CLAUSE_BREAKS = Word.anyListJoiner | Word.with | Word.without | Word.but;
const TERTIARY = toKinds({ terms: Term.tertiary });
const REACH = 80;

function isDenied(report: Report, passage: Passage, cue: Cue): boolean {
  const [claim] = claimsAt(report, passage, cue);
  if (!claim || claim.verdict === 'present' || claim.verdict === 'near') return false;
  if (claim.passage !== passage) return claim.passage.cues.length <= 2;
  // "Tertiary pattern 5 and no cribriform glands" denies something else.
  const denial = firstFrom(claim.said.cues, ANY_VERDICT, cue.end);
  return !denial || !(between(passage.cues, cue.end, denial.start + 1).words & CLAUSE_BREAKS);
}

function patternAt(text: string, passage: Passage, cue: Cue): Finding<number> | undefined {
  const onward = text.slice(cue.start, cue.start + REACH);
  if (!NAMES_A_PATTERN.test(onward.slice(0, REACH / 2))) return undefined;
  const own = onward.slice(0, passage.end - cue.start);
  const after =
    TERTIARY_PATTERN.exec(own) ??
    TERTIARY_PATTERN.exec(ANSWER_ON_NEXT_LINE.exec(onward)?.[0] ?? '');
  if (after) {
    // A field is quoted with its answer: "Tertiary pattern 5: present".
    const length = Math.max(
      after.index + after[0].length,
      isInLabel(passage, cue) ? own.length : 0,
    );
    return toFinding(Number(after[1]), 'stated', [
      quote(text, { start: cue.start, end: cue.start + length }),
    ]);
  }
  const from = Math.max(passage.start, cue.start - REACH);
  const before = NAMED_FIRST.exec(text.slice(from, cue.start));
  return before
    ? toFinding(Number(before[1]), 'stated', [{ start: from + before.index, end: cue.end }])
    : undefined;
}

function isOfSameTumour(
  report: Report,
  passage: Passage,
  cue: Cue,
  grade: Grade,
  isResection: boolean,
): boolean {
  const distance = passage.index - grade.passage.index;
  const role = roleOf(report, { passage, start: cue.start, end: cue.end }, isResection);
  if (role === 'aside' || (role === 'lesser' && distance !== 0)) return false;
  if (!isResection) return distance === 0 || distance === 1;
  const isOfAmendedGrade = passage.revision < grade.passage.revision && passage.hints & Hint.plus;
  return !isOfAmendedGrade;
}

/** The third pattern of the tumour that `grade` describes. */
export function readTertiary(
  report: Report,
  grade: Grade,
  isResection: boolean,
): Finding<number> | undefined {
  for (const passage of holding(report.about.grade, TERTIARY)) {
    const cue = firstTerm(passage, Term.tertiary) as Cue;
    const tertiary = patternAt(report.text, passage, cue);
    if (!tertiary || tertiary.value === grade.primary || tertiary.value === grade.secondary)
      continue;
    if (isOfSameTumour(report, passage, cue, grade, isResection) && !isDenied(report, passage, cue))
      return tertiary;
  }
  return undefined;
}
