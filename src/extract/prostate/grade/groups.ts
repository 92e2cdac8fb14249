// Grade groups, and scores that are given without their patterns.
import { matchAt } from '../../../text/patterns.ts';
import { toFinding, type Finding, type Span } from '../../finding.ts';
import type { ProstateFindings } from '../findings.ts';
import { cuesOf } from '../report/cues.ts';
import { GLEASON, Term, toKinds, type Kinds } from '../report/kinds.ts';
import { holding } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { highest, mostAuthoritative, preferring, type Located } from '../settle.ts';
import { gradeGroupOf } from './grade-group.ts';
import type { GradeMention } from './mentions.ts';
import { GROUP, SCORE_ALONE } from './patterns.ts';
import { isAside, roleOf } from './roles.ts';

export interface NumberMention extends Located {
  readonly value: number;
}

const GRADE_GROUP = toKinds({ terms: Term.gradeGroup });
const ROMAN = ['I', 'II', 'III', 'IV', 'V'];
const FEWEST_LEGEND_ENTRIES = 4;
/** How many lines a grade group may stand from its patterns. */
const GROUP_REACH = 4;

/** Only these groups and scores stand for one pair of patterns, one score or one group. */
const PATTERNS_OF_GROUP: Partial<Record<number, string>> = { 1: '3+3', 2: '3+4', 3: '4+3' };
const PATTERNS_OF_SCORE: Partial<Record<number, string>> = { 6: '3+3', 10: '5+5' };
const SCORE_OF_GROUP: Partial<Record<number, number>> = { 1: 6, 2: 7, 3: 7, 4: 8 };
const GROUP_OF_SCORE: Partial<Record<number, number>> = { 6: 1, 8: 4, 9: 5, 10: 5 };

export function groupOf({ primary, secondary }: GradeMention): number {
  return gradeGroupOf(primary, secondary);
}

function findNumbers({ text, about }: Report, name: Kinds, pattern: RegExp): NumberMention[] {
  const mentions: NumberMention[] = [];
  for (const passage of holding(about.grade, name)) {
    // A kidney's cancer has an ISUP grade too.
    if (passage.isOtherOrgan) continue;
    for (const cue of cuesOf(passage.cues, name)) {
      const match = matchAt(pattern, text, cue.end);
      if (!match?.[1]) continue;
      const value = Number(match[1]) || ROMAN.indexOf(match[1].toUpperCase()) + 1;
      const end = cue.end + match[0].length;
      // "ISUP grade group 2" is one mention.
      if (mentions.at(-1)?.end !== end) mentions.push({ passage, value, start: cue.start, end });
    }
  }
  return mentions;
}

export function findGradeGroups(report: Report): NumberMention[] {
  return findNumbers(report, GRADE_GROUP, GROUP);
}

export function findBareScores(report: Report): NumberMention[] {
  return findNumbers(report, GLEASON, SCORE_ALONE);
}

/** The stretches in which a report defines the grade groups, one after another. */
export function findLegends(groups: readonly NumberMention[]): Span[] {
  if (groups.length < FEWEST_LEGEND_ENTRIES) return [];
  return groups.flatMap((group, index) => {
    const run = groups
      .slice(index, index + ROMAN.length)
      .filter(({ value }, offset) => value === offset + 1);
    const isOfCores = run.some(({ passage }) => passage.terms & (Term.side | Term.biopsy));
    if (run.length < FEWEST_LEGEND_ENTRIES || isOfCores) return [];
    const sharesLine = groups[index - 1]?.passage === group.passage;
    return {
      start: sharesLine ? group.start : group.passage.start,
      end: run.at(-1)?.passage.end ?? group.end,
    };
  });
}

/** The grade group stated with a grade, unless it belongs to another grade. */
export function groupBeside(
  grade: GradeMention,
  grades: readonly GradeMention[],
  groups: readonly NumberMention[],
): NumberMention | undefined {
  if (groups.length === 0) return undefined;
  const { index, revision } = grade.passage;
  const near = groups.filter(
    ({ passage }) =>
      Math.abs(passage.index - index) <= GROUP_REACH && passage.revision === revision,
  );
  const candidates = preferring(near, ({ passage }) => passage === grade.passage);
  const agreeing = candidates.find(({ value }) => value === groupOf(grade));
  if (agreeing) return agreeing;
  const [nearest] = highest(candidates, ({ start, end }) =>
    Math.min(grade.end - start, end - grade.start),
  );
  return grades.some((other) => groupOf(other) === nearest?.value) ? undefined : nearest;
}

function derive<Value>(
  table: Partial<Record<number, Value>>,
  from: Finding<number> | undefined,
): Finding<Value> | undefined {
  const value = from && table[from.value];
  return from && value !== undefined ? toFinding(value, 'derived', from.evidence) : undefined;
}

function chooseNumber(
  report: Report,
  mentions: readonly NumberMention[],
  isResection: boolean,
): Finding<number> | undefined {
  const own = mostAuthoritative(mentions.filter((one) => !isAside(report.text, one, isResection)));
  const overall = preferring(own, (one) => roleOf(report, one, isResection) === 'overall');
  const [chosen] = isResection ? overall : highest(overall, ({ value }) => value);
  return chosen && toFinding(chosen.value, 'stated', [{ start: chosen.start, end: chosen.end }]);
}

/** What can be said where a report gives only a grade group or a score. */
export function gradeWithoutPatterns(
  report: Report,
  groups: readonly NumberMention[],
  isResection: boolean,
  scores: readonly NumberMention[],
): ProstateFindings {
  const group = chooseNumber(report, groups, isResection);
  const score = chooseNumber(report, scores, isResection);
  return {
    gleason: derive(PATTERNS_OF_GROUP, group) ?? derive(PATTERNS_OF_SCORE, score),
    gleasonScore: score ?? derive(SCORE_OF_GROUP, group),
    gradeGroup: group ?? derive(GROUP_OF_SCORE, score),
  };
}
