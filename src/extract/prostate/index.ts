import type { Classifier } from '../../learn/classifier.ts';
import type { Finding } from '../finding.ts';
import type { SourceText } from '../findings.ts';
import type { ProstateFindings, Specimen } from './findings.ts';
import { findGradeMentions, hasOwnGrade, readGrade, type GradeMentions } from './grade/index.ts';
import type { MarginLabel } from './margin-task.ts';
import { readMargin } from './margin/index.ts';
import { readNodes, type Nodes } from './nodes/index.ts';
import { isPathologyReport } from './report/document-type.ts';
import { Hint, Term, Word } from './report/kinds.ts';
import type { Passage } from './report/passage.ts';
import { parseReports, type Report } from './report/report.ts';
import { readSpecimen } from './specimen.ts';
import { readSpread, type Spread } from './spread.ts';
import { readStage } from './stage/index.ts';

/** Raised whenever a rule changes, so that stored findings are read again. */
export const PROSTATE_VERSION = 7;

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
  readonly gland: Report | undefined;
}

function toCase(report: Report, { kind }: SourceText): Case | undefined {
  if (!kind && !isPathologyReport(report)) return undefined;
  const mentions = findGradeMentions(report);
  const isGraded = hasOwnGrade(report, mentions);
  const specimen = readSpecimen(report, isGraded);
  // Another organ's report may recall "a Gleason 7 cancer".
  if (!specimen && mentions.grades.length === 0 && report.hasOtherOrgan) return undefined;
  const isResection = specimen?.value === 'prostatectomy';
  const gland = isResection && (isGraded || !isBystander(report)) ? report : undefined;
  return { report, mentions, specimen, isResection, gland };
}

function stageOf(gland: Report, spread: Spread, nodes: Nodes): ProstateFindings {
  const hasCancer = gland.about.grade.length > 0 || gland.results.some(namesOwnCancer);
  return readStage(gland, spread, nodes, hasCancer);
}

/** Leaves out the keys that the report does not give. */
function merge(parts: readonly (ProstateFindings | undefined)[]): ProstateFindings {
  const findings: Record<string, unknown> = {};
  parts.forEach((part) => {
    for (const key in part) {
      const finding = part[key as keyof ProstateFindings];
      if (finding) findings[key] = finding;
    }
  });
  return findings;
}

/** Each reader goes through all the reports in turn, while its code is in the processor's cache. */
export function readReports(
  sources: readonly SourceText[],
  marginClassifier?: Classifier<MarginLabel>,
): ProstateFindings[] {
  const reports = parseReports(sources.map(({ text }) => text));
  const cases = sources.map((source, index) => toCase(reports[index] as Report, source));
  const grades = cases.map((one) => one && readGrade(one.report, one.mentions, one.isResection));
  const glands = cases.map((one) => one?.gland);
  const spreads = glands.map((gland) => gland && readSpread(gland));
  const nodes = glands.map((gland) => gland && readNodes(gland));
  const stages = glands.map(
    (gland, index) => gland && stageOf(gland, spreads[index] as Spread, nodes[index] as Nodes),
  );
  const margins = glands.map((gland) => gland && readMargin(gland, marginClassifier));
  return cases.map((one, index) => {
    const extent = {
      extraprostaticExtension: spreads[index]?.extension,
      seminalVesicleInvasion: spreads[index]?.vesicle,
      nodesExamined: nodes[index]?.examined,
      nodesPositive: nodes[index]?.positive,
    };
    return merge([
      { specimen: one?.specimen },
      grades[index],
      stages[index],
      margins[index],
      extent,
    ]);
  });
}
