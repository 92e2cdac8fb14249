// The one grade that answers for a report.
import { has } from '../report/cues.ts';
import type { Report } from '../report/report.ts';
import {
  announcesCorrection,
  authorityOf,
  disagreement,
  highest,
  mostAuthoritative,
  preferring,
} from '../settle.ts';
import { addsUp, type GradeMention } from './mentions.ts';
import { isRetracted, type GradeRole } from './roles.ts';
import { siteOf } from './sites.ts';

export interface Grade extends GradeMention {
  readonly role: GradeRole;
}

export interface Choice {
  readonly grade: Grade;
  /** The grades that still stand, one for each core or nodule. */
  readonly standing: readonly Grade[];
  readonly doubts: readonly string[];
}

export function patternsOf({ primary, secondary }: GradeMention): string {
  return `${primary}+${secondary}`;
}

function severityOf({ primary, secondary }: GradeMention): number {
  return (primary + secondary) * 10 + primary;
}

const OF_ONE_NODULE = /\b(?:nodule|focus|lesion|tumou?r \d|left|right)\b/i;

/** A first, unqualified grade is the case's own, unless it is of one nodule among others. */
function leaderOf(text: string, rivals: readonly Grade[]): Grade | undefined {
  const [opener] = rivals;
  if (!opener || !OF_ONE_NODULE.test(text.slice(opener.passage.start, opener.start))) return opener;
  return rivals.find(({ role }) => role === 'dominant') ?? opener;
}

/** The overall grade, else the dominant nodule's. */
export function chooseForResection(report: Report, grades: readonly Grade[]): Choice | undefined {
  const own = preferring(
    grades.filter(({ role }) => role !== 'aside'),
    ({ passage }) => !passage.isUnderBiopsy,
  );
  const main = preferring(own, ({ role }) => role !== 'lesser');
  const latest = highest(main, ({ passage }) => passage.revision);
  const rivals = highest(
    preferring(latest, ({ role }) => role === 'overall'),
    authorityOf,
  );
  const leader = leaderOf(report.text, rivals);
  if (!leader) return undefined;
  const alike = rivals.filter((rival) => patternsOf(rival) === patternsOf(leader));
  const grade = alike.find(addsUp) ?? leader;
  const isRival = (other: Grade): boolean =>
    patternsOf(other) !== patternsOf(grade) &&
    (other.role === grade.role ||
      (other.role === 'dominant' &&
        grade.role === 'plain' &&
        other.passage.section === grade.passage.section));
  // Further grades in the diagnosis are further nodules, if the synopsis repeats the first.
  const isRepeated = alike.some(({ passage }) => passage.section !== grade.passage.section);
  const rival =
    rivals.find(
      (other) => isRival(other) && (!isRepeated || other.passage.section === 'synopsis'),
    ) ?? unexplainedOriginal(report, grade, main);
  const doubts = rival
    ? [disagreement(grade, `Gleason ${patternsOf(grade)}`, rival, patternsOf(rival))]
    : [];
  const standing = own.filter(({ passage }) => passage.revision === grade.passage.revision);
  return { grade, standing, doubts };
}

function unexplainedOriginal(
  { text, passages }: Report,
  grade: Grade,
  grades: readonly Grade[],
): Grade | undefined {
  if (grade.passage.revision === 0) return undefined;
  const [original] = mostAuthoritative(
    grades.filter(({ passage }) => passage.revision < grade.passage.revision),
  );
  if (!original || patternsOf(original) === patternsOf(grade)) return undefined;
  return announcesCorrection(text, passages) ? undefined : original;
}

/** The stated overall grade, else the highest core. */
export function chooseForSampling(report: Report, grades: readonly Grade[]): Choice | undefined {
  const own = preferring(
    grades.filter(({ role }) => role !== 'aside'),
    (grade) => authorityOf(grade) > 1 || grade.role === 'overall' || grade.passage.revision > 0,
  );
  const standing = withoutAmended(report, own, grades);
  const overall = highest(
    standing.filter(({ role }) => role === 'overall'),
    ({ passage }) => passage.revision,
  );
  const worst = highest(overall.length > 0 ? overall : standing, severityOf);
  const grade = worst.find(addsUp) ?? worst[0];
  return grade && { grade, standing, doubts: [] };
}

/** An amendment to one core leaves the other cores standing. */
function withoutAmended(
  report: Report,
  own: readonly Grade[],
  all: readonly Grade[],
): readonly Grade[] {
  const revised = own.filter(({ passage }) => passage.revision > 0);
  const originals = own.filter(({ passage }) => passage.revision === 0);
  if (revised.length === 0 || originals.length === 0) return own;
  const retracted = new Set(
    all
      .filter((grade) => grade.passage.revision > 0 && isRetracted(report.text, grade))
      .map(patternsOf),
  );
  const revisedText = report.passages
    .filter(({ revision, cues }) => revision > 0 && has(cues, 'side'))
    .map(({ start, end }) => report.text.slice(start, end).toLowerCase())
    .join(' ');
  const revisedSites = new Set(revisedText.match(SITE));
  const isAtRevisedSite = (grade: Grade): boolean =>
    revisedSites.has(siteOf(report, grade)?.toLowerCase().match(SITE)?.[0] ?? '');
  const bySite = originals.filter(isAtRevisedSite);
  const byValue = originals.filter((grade) => retracted.has(patternsOf(grade)));
  const isCorrection = announcesCorrection(report.text, report.passages);
  const amended = new Set(
    [bySite, byValue].find(({ length }) => length > 0) ??
      (isCorrection && revisedSites.size === 0 ? originals : []),
  );
  return own.filter((grade) => !amended.has(grade));
}

const SITE = /(?:left|right)(?: (?:lateral|medial|anterior|posterior|apex|mid|base))+|left|right/g;
