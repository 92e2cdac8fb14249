import { toFinding, type Span } from '../../finding.ts';
import type { ProstateFindings } from '../findings.ts';
import type { Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import type { Located } from '../settle.ts';
import {
  chooseBesideMargin,
  chooseForResection,
  chooseForSampling,
  type Choice,
} from './choose.ts';
import {
  findBareScores,
  findGradeGroups,
  findLegends,
  groupOf,
  gradeWithoutPatterns,
  groupBeside,
  type NumberMention,
} from './groups.ts';
import { addsUp, findGrades, patternsOf, quoteGrade, type GradeMention } from './mentions.ts';
import { isAside, roleOf, type Grade } from './roles.ts';
import { gradesBySite } from './sites.ts';
import { readTertiary } from './tertiary.ts';

export interface GradeMentions {
  readonly grades: readonly GradeMention[];
  readonly groups: readonly NumberMention[];
  /** Sought only where no patterns are given. */
  readonly scores: readonly NumberMention[];
}

/** A report prints its legend once, or once on each of a few pages. */
const MOST_LEGENDS = 8;

function outside<One extends Span>(legends: readonly Span[], mentions: One[]): One[] {
  if (legends.length === 0) return mentions;
  return mentions.filter(
    ({ start }) => !legends.some((legend) => start >= legend.start && start < legend.end),
  );
}

export function findGradeMentions(report: Report): GradeMentions {
  const groups = findGradeGroups(report);
  const legends = findLegends(groups).slice(0, MOST_LEGENDS);
  const grades = outside(legends, findGrades(report));
  const scores = grades.length > 0 ? [] : outside(legends, findBareScores(report));
  return { grades, groups: outside(legends, groups), scores };
}

/** Whether the tissue in hand is graded, and so is prostate. */
export function hasOwnGrade({ text }: Report, { grades, groups, scores }: GradeMentions): boolean {
  const isOwn = (mention: Located): boolean => !isAside(text, mention, false);
  return grades.some(isOwn) || groups.some(isOwn) || scores.some(isOwn);
}

function doubtsAbout({ grade, doubt }: Choice, group: NumberMention | undefined): string[] {
  const doubts = doubt ? [doubt] : [];
  const patterns = patternsOf(grade);
  if (grade.isRepaired)
    doubts.push('One pattern is unreadable, and was worked out from the score.');
  if (grade.score !== undefined && !addsUp(grade)) {
    doubts.push(`The patterns ${patterns} do not add up to the stated score of ${grade.score}.`);
  }
  if (group && group.value !== groupOf(grade)) {
    doubts.push(
      `Gleason ${patterns} is grade group ${groupOf(grade)}, but the report says ${group.value}.`,
    );
  }
  return doubts;
}

export function readGrade(
  report: Report,
  { grades, groups, scores }: GradeMentions,
  isResection: boolean,
): ProstateFindings {
  const withRoles: Grade[] = [];
  for (const mention of grades) {
    const { passage, start, end, primary, secondary, score, isRepaired } = mention;
    const role = roleOf(report, mention, isResection);
    withRoles.push({ passage, start, end, primary, secondary, score, isRepaired, role });
  }
  const choice = isResection
    ? (chooseForResection(report, withRoles) ?? chooseBesideMargin(report, withRoles))
    : chooseForSampling(report, withRoles);
  if (!choice) return gradeWithoutPatterns(report, groups, isResection, scores);

  const { grade } = choice;
  const evidence = [quoteGrade(grade)];
  const group = groupBeside(grade, grades, groups);
  const doubts = doubtsAbout(choice, group);
  const gleason = toFinding(patternsOf(grade), grade.isRepaired ? 'derived' : 'stated', evidence);
  const score = toFinding(
    grade.primary + grade.secondary,
    addsUp(grade) ? 'stated' : 'derived',
    evidence,
  );
  const gradeGroup = group
    ? toFinding(group.value, 'stated', [{ start: group.start, end: group.end }])
    : toFinding(groupOf(grade), 'derived', evidence);
  return {
    gleason: withDoubts(gleason, doubts),
    gleasonScore: withDoubts(score, doubts),
    gleasonTertiary: readTertiary(report, grade, isResection),
    gradeGroup: withDoubts(gradeGroup, doubts),
    gleasonBySite: gradesBySite(report, choice.standing, isResection),
  };
}
