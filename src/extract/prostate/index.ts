import type { Classifier } from '../../learn/classifier.ts';
import type { Finding } from '../finding.ts';
import type { SourceText } from '../findings.ts';
import type { ProstateFindings, Specimen } from './findings.ts';
import { findGradeMentions, hasOwnGrade, readGrade, type GradeMentions } from './grade/index.ts';
import type { MarginLabel } from './margin-task.ts';
import { readMargin, type Margin } from './margin/index.ts';
import { checkCounts } from './nodes/checks.ts';
import { readNodes, type Nodes } from './nodes/index.ts';
import { isPathologyReport } from './report/document-type.ts';
import { Hint, Term, Word } from './report/kinds.ts';
import type { Passage } from './report/passage.ts';
import { parseReports, type Report } from './report/report.ts';
import { readSpecimen } from './specimen.ts';
import { readSpread, type Spread } from './spread/index.ts';
import { readStage } from './stage/index.ts';

/** Raised whenever a rule changes, so that stored findings are read again. */
export const PROSTATE_VERSION = 8;

function namesOwnCancer({ terms, words, hints, isOtherOrgan }: Passage): boolean {
  if (isOtherOrgan) return false;
  return (hints & Hint.tCode) !== 0 || ((terms & Term.tumour) !== 0 && !(words & Word.anyDenial));
}

/** A gland taken out for the bladder's cancer, and with none of its own, has no stage or margin. */
function isBystander({ results, hasOtherOrgan }: Report): boolean {
  return hasOtherOrgan && !results.some(namesOwnCancer);
}

/** A report, with what its tissue is. */
interface Case {
  readonly report: Report;
  readonly mentions: GradeMentions;
  readonly specimen: Finding<Specimen> | undefined;
  readonly isResection: boolean;
  /** Only a whole gland has a pathologic stage and margins. */
  readonly isGland: boolean;
}

function toCase(report: Report, { kind }: SourceText): Case | undefined {
  if (!kind && !isPathologyReport(report)) return undefined;
  const mentions = findGradeMentions(report);
  const isGraded = hasOwnGrade(report, mentions);
  const specimen = readSpecimen(report, isGraded);
  // Another organ's report may recall "a Gleason 7 cancer".
  if (!specimen && mentions.grades.length === 0 && report.hasOtherOrgan) return undefined;
  const isResection = specimen?.value === 'prostatectomy';
  const isGland = isResection && (isGraded || !isBystander(report));
  return { report, mentions, specimen, isResection, isGland };
}

interface GlandFindings {
  readonly stage: ProstateFindings;
  readonly margin: Margin;
  readonly spread: Spread;
  readonly nodes: Nodes;
}

/** Leaves out the keys that the report does not give. V8 keeps an object compact if they are named. */
function merge(
  specimen: Finding<Specimen> | undefined,
  grade: ProstateFindings,
  gland: GlandFindings | undefined,
): ProstateFindings {
  const found: { -readonly [Key in keyof ProstateFindings]: ProstateFindings[Key] } = {};
  if (specimen) found.specimen = specimen;
  if (grade.gleason) found.gleason = grade.gleason;
  if (grade.gleasonScore) found.gleasonScore = grade.gleasonScore;
  if (grade.gleasonTertiary) found.gleasonTertiary = grade.gleasonTertiary;
  if (grade.gradeGroup) found.gradeGroup = grade.gradeGroup;
  if (grade.gleasonBySite) found.gleasonBySite = grade.gleasonBySite;
  if (!gland) return found;
  const { stage, margin, spread, nodes } = gland;
  if (stage.pT) found.pT = stage.pT;
  if (stage.pN) found.pN = stage.pN;
  if (stage.pM) found.pM = stage.pM;
  if (stage.stageGroup) found.stageGroup = stage.stageGroup;
  if (stage.ajccEdition) found.ajccEdition = stage.ajccEdition;
  if (margin.margin) found.margin = margin.margin;
  if (margin.marginSites) found.marginSites = margin.marginSites;
  if (spread.extension) found.extraprostaticExtension = spread.extension;
  if (spread.vesicle) found.seminalVesicleInvasion = spread.vesicle;
  if (nodes.examined) found.nodesExamined = nodes.examined;
  if (nodes.positive) found.nodesPositive = nodes.positive;
  return found;
}

function readGlands(
  glands: readonly Report[],
  classifier: Classifier<MarginLabel> | undefined,
): GlandFindings[] {
  const spreads = glands.map(readSpread);
  const allNodes = glands.map(readNodes);
  const margins = glands.map((gland) => readMargin(gland, classifier));
  return glands.map((gland, index) => {
    const counted = allNodes[index] as Nodes;
    const hasCancer = gland.about.grade.length > 0 || gland.results.some(namesOwnCancer);
    const { stage, spread } = readStage(gland, spreads[index] as Spread, counted, hasCancer);
    const nodes = checkCounts(gland.text, counted, stage.pN);
    return { stage, margin: margins[index] as Margin, spread, nodes };
  });
}

/** Each reader goes through all the reports in turn, while its code is in the processor's cache. */
export function readReports(
  sources: readonly SourceText[],
  marginClassifier?: Classifier<MarginLabel>,
): ProstateFindings[] {
  const reports = parseReports(sources.map(({ text }) => text));
  const cases = sources.map((source, index) => toCase(reports[index] as Report, source));
  const grades = cases.map((one) => one && readGrade(one.report, one.mentions, one.isResection));
  const glands = readGlands(
    reports.filter((_, index) => cases[index]?.isGland),
    marginClassifier,
  );
  let next = 0;
  return cases.map((one, index) => {
    if (!one) return {};
    const gland = one.isGland ? glands[next++] : undefined;
    return merge(one.specimen, grades[index] as ProstateFindings, gland);
  });
}
