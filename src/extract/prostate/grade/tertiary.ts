import { toFinding, type Finding } from '../../finding.ts';
import { claimsAt } from '../report/claims.ts';
import { first, has, type Cue } from '../report/cues.ts';
import { quote, resultsAbout, type Passage, type Report } from '../report/report.ts';
import type { Grade } from './choose.ts';
import { TERTIARY_PATTERN } from './patterns.ts';
import { roleOf } from './roles.ts';

const ANSWER_ON_NEXT_LINE = /^[^\n]{0,60}\n\s{0,12}(?:pattern |grade )?[345]\b(?![.)] ?\w)/i;
const NAMES_A_PATTERN = /^t|component|pattern|grade/i;
const NAMED_FIRST = /(?:pattern|grade) ([345])\b[^\d]{0,30}$/i;

function isDenied(report: Report, passage: Passage, cue: Cue): boolean {
  const [claim] = claimsAt(report, passage, cue);
  if (!claim || claim.verdict === 'present' || claim.verdict === 'near') return false;
  if (claim.passage !== passage) return claim.passage.cues.length <= 2;
  // "Tertiary pattern 5 and no cribriform glands" denies something else.
  const verdict = claim.cues.find(({ role, start }) => role === 'verdict' && start > cue.start);
  return !passage.cues.some(
    ({ kind, start }) =>
      (kind === 'and' ||
        kind === 'comma' ||
        kind === 'with' ||
        kind === 'without' ||
        kind === 'but') &&
      start > cue.start &&
      start <= (verdict?.start ?? 0),
  );
}

function patternAt(report: Report, passage: Passage, cue: Cue): Finding<number> | undefined {
  const { text } = report;
  if (!NAMES_A_PATTERN.test(text.slice(cue.start, cue.end + 40))) return undefined;
  const nextLine = ANSWER_ON_NEXT_LINE.exec(text.slice(cue.start, cue.start + 100));
  const end = Math.min(passage.end, cue.end + 80);
  const after =
    TERTIARY_PATTERN.exec(text.slice(cue.end, end)) ??
    (nextLine && TERTIARY_PATTERN.exec(nextLine[0].slice(cue.end - cue.start)));
  if (after) {
    const isField = has(passage.cues, 'colon') && passage.cues[0] === cue;
    const last = cue.end + after.index + after[0].length;
    return toFinding(Number(after[1]), 'stated', [
      quote(text, { start: cue.start, end: isField ? Math.max(end, last) : last }),
    ]);
  }
  const before = NAMED_FIRST.exec(text.slice(passage.start, cue.start));
  if (!before) return undefined;
  return toFinding(Number(before[1]), 'stated', [
    { start: passage.start + before.index, end: cue.end },
  ]);
}

/** The third pattern of the tumour that `grade` describes. */
export function readTertiary(
  report: Report,
  grade: Grade,
  isResection: boolean,
): Finding<number> | undefined {
  for (const passage of resultsAbout(report, 'tertiary')) {
    const cue = first(passage.cues, 'tertiary') as Cue;
    const distance = passage.index - grade.passage.index;
    const isOwn = isResection
      ? passage.revision >= grade.passage.revision || !has(passage.cues, 'plus')
      : distance === 0 || distance === 1;
    const role = roleOf(report, { passage, start: cue.start, end: cue.end }, isResection);
    if (!isOwn || (distance !== 0 && role === 'lesser') || role === 'aside') continue;
    const tertiary = patternAt(report, passage, cue);
    if (!tertiary || isDenied(report, passage, cue)) continue;
    if (tertiary.value !== grade.primary && tertiary.value !== grade.secondary) return tertiary;
  }
  return undefined;
}
