import { toFinding, type Finding, type Span } from '../../finding.ts';
import type { ProstateFindings } from '../findings.ts';
import type { Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { highest, mostAuthoritative, preferring } from '../settle.ts';
import {
  chooseForResection,
  chooseForSampling,
  patternsOf,
  type Choice,
  type Grade,
} from './choose.ts';
import {
  findBareScores,
  findGradeGroups,
  findGrades,
  quoteGrade,
  type GradeMention,
  type NumberMention,
} from './mentions.ts';
import { legendSpans, roleOf } from './roles.ts';
import { siteOf } from './sites.ts';
import { readTertiary } from './tertiary.ts';

export interface GradeMentions {
  readonly grades: readonly GradeMention[];
  readonly groups: readonly NumberMention[];
  readonly scores: readonly NumberMention[];
}

export function findGradeMentions(report: Report): GradeMentions {
  const groups = findGradeGroups(report);
  // A report prints its legend once, or once on each of a few pages.
  const legends = legendSpans(groups).slice(0, 8);
  const isOwn = ({ start }: Span): boolean =>
    !legends.some((legend) => start >= legend.start && start < legend.end);
  const grades = findGrades(report).filter(isOwn);
  return {
    grades,
    groups: groups.filter(isOwn),
    scores: grades.length > 0 ? [] : findBareScores(report).filter(isOwn),
  };
}

/** ISUP 2014. */
function gradeGroupOf(primary: number, secondary: number): number {
  const score = primary + secondary;
  if (score === 7) return primary > secondary ? 3 : 2;
  return score < 7 ? 1 : Math.min(5, score - 4);
}

const spanOf = ({ start, end }: Span): Span => ({ start, end });

/** The grade group stated with a grade: the nearest one that no other grade is nearer to. */
function groupBeside(grade: Grade, { grades, groups }: GradeMentions): NumberMention | undefined {
  const gapTo = (one: Span, other: Span): number =>
    Math.max(one.start - other.end, other.start - one.end);
  const near = groups.filter(
    ({ passage }) =>
      Math.abs(passage.index - grade.passage.index) <= 4 &&
      passage.revision === grade.passage.revision,
  );
  const candidates = preferring(near, ({ passage }) => passage === grade.passage);
  const expected = gradeGroupOf(grade.primary, grade.secondary);
  const agreeing = candidates.find(({ value }) => value === expected);
  if (agreeing) return agreeing;
  const [nearest] = highest(candidates, (group) => -gapTo(group, grade));
  const isAnothers =
    nearest &&
    grades.some(
      (other) => other !== grade && gradeGroupOf(other.primary, other.secondary) === nearest.value,
    );
  return isAnothers ? undefined : nearest;
}

function gradesBySite(report: Report, { standing }: Choice): ProstateFindings['gleasonBySite'] {
  if (standing.length < 2) return undefined;
  const sited = standing.flatMap((grade) => {
    const site = siteOf(report, grade) ?? NODULE_NAMES[grade.role];
    return site ? [{ site, grade }] : [];
  });
  const distinct = [
    ...new Map(sited.map((one) => [`${one.site} ${patternsOf(one.grade)}`, one])).values(),
  ];
  if (distinct.length < 2) return undefined;
  const sites = distinct.map(({ site, grade }) => ({ site, gleason: patternsOf(grade) }));
  return toFinding(
    sites,
    'stated',
    distinct.map(({ grade }) => quoteGrade(grade)),
  );
}

const NODULE_NAMES: Partial<Record<Grade['role'], string>> = {
  dominant: 'dominant nodule',
  lesser: 'other nodule',
};

function fromPatterns(
  report: Report,
  choice: Choice,
  mentions: GradeMentions,
  isResection: boolean,
): ProstateFindings {
  const { grade } = choice;
  const { primary, secondary, score } = grade;
  const evidence = [quoteGrade(grade)];
  const group = groupBeside(grade, mentions);
  const expectedGroup = gradeGroupOf(primary, secondary);
  const doubts = [...choice.doubts];
  if (grade.isRepaired)
    doubts.push('One pattern is unreadable, and was worked out from the score.');
  if (score !== undefined && score !== primary + secondary) {
    doubts.push(`The patterns ${patternsOf(grade)} do not add up to the stated score of ${score}.`);
  }
  if (group && group.value !== expectedGroup) {
    doubts.push(
      `Gleason ${patternsOf(grade)} is grade group ${expectedGroup}, but the report says ${group.value}.`,
    );
  }
  const gradeGroup = group
    ? toFinding(group.value, 'stated', [spanOf(group)])
    : toFinding(expectedGroup, 'derived', evidence);
  return {
    gleason: withDoubts(
      toFinding(patternsOf(grade), grade.isRepaired ? 'derived' : 'stated', evidence),
      doubts,
    ),
    gleasonScore: withDoubts(
      toFinding(
        primary + secondary,
        score === primary + secondary ? 'stated' : 'derived',
        evidence,
      ),
      doubts,
    ),
    gleasonTertiary: readTertiary(report, grade, isResection),
    gradeGroup: withDoubts(gradeGroup, doubts),
    gleasonBySite: gradesBySite(report, choice),
  };
}

/** Only these groups and scores stand for one pair of patterns. */
const PATTERNS_OF_GROUP: Partial<Record<number, string>> = { 1: '3+3', 2: '3+4', 3: '4+3' };
const SCORE_OF_GROUP: Partial<Record<number, number>> = { 1: 6, 2: 7, 3: 7, 4: 8 };
const PATTERNS_OF_SCORE: Partial<Record<number, string>> = { 6: '3+3', 10: '5+5' };
const GROUP_OF_SCORE: Partial<Record<number, number>> = { 6: 1, 8: 4, 9: 5, 10: 5 };

function derive<Value>(
  table: Partial<Record<number, Value>>,
  from: Finding<number> | undefined,
): Finding<Value> | undefined {
  const value = from && table[from.value];
  return from && value !== undefined ? toFinding(value, 'derived', from.evidence) : undefined;
}

function withoutPatterns(
  report: Report,
  { groups, scores }: GradeMentions,
  isResection: boolean,
): ProstateFindings {
  const choose = (mentions: readonly NumberMention[]): Finding<number> | undefined => {
    const own = mostAuthoritative(
      mentions.filter((one) => roleOf(report, one, isResection) !== 'aside'),
    );
    const overall = preferring(own, (one) => roleOf(report, one, isResection) === 'overall');
    const [chosen] = isResection ? overall : highest(overall, ({ value }) => value);
    return chosen && toFinding(chosen.value, 'stated', [spanOf(chosen)]);
  };
  const [group, score] = [choose(groups), choose(scores)];
  return {
    gleason: derive(PATTERNS_OF_GROUP, group) ?? derive(PATTERNS_OF_SCORE, score),
    gleasonScore: score ?? derive(SCORE_OF_GROUP, group),
    gradeGroup: group ?? derive(GROUP_OF_SCORE, score),
  };
}

export function readGrade(
  report: Report,
  mentions: GradeMentions,
  isResection: boolean,
): ProstateFindings {
  const grades = mentions.grades.map(
    ({ passage, start, end, primary, secondary, score, isRepaired }): Grade => {
      const role = roleOf(report, { passage, start, end }, isResection);
      return { passage, start, end, primary, secondary, score, isRepaired, role };
    },
  );
  const choice = (isResection ? chooseForResection : chooseForSampling)(report, grades);
  return choice
    ? fromPatterns(report, choice, mentions, isResection)
    : withoutPatterns(report, mentions, isResection);
}
