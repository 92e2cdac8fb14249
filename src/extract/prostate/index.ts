import type { Classifier } from '../../learn/classifier.ts';
import type { SourceText } from '../findings.ts';
import type { ProstateFindings } from './findings.ts';
import { findGradeMentions, hasOwnGrade, readGrade } from './grade/index.ts';
import type { MarginLabel } from './margin-task.ts';
import { readMargin } from './margin/index.ts';
import { readNodes } from './nodes/index.ts';
import { mayGiveFindings } from './report/anchors.ts';
import { has } from './report/cues.ts';
import { isPathologyReport } from './report/document-type.ts';
import { parseReport, type Passage, type Report } from './report/report.ts';
import { readSpecimen } from './specimen.ts';
import { readSpread } from './spread.ts';
import { readStage } from './stage/index.ts';

/** Raised whenever a rule changes, so that stored findings are read again. */
export const PROSTATE_VERSION = 5;

function namesOwnCancer({ cues, isOtherOrgan }: Passage): boolean {
  if (isOtherOrgan) return false;
  return (
    has(cues, 'tCode') || (has(cues, 'tumour') && !has(cues, 'negation') && !has(cues, 'clear'))
  );
}

/** A gland taken out for the bladder's cancer, and with none of its own, has no stage or margin. */
function isBystander({ results, hasOtherOrgan }: Report): boolean {
  return hasOtherOrgan && !results.some(namesOwnCancer);
}

/** Only a whole gland has a pathologic stage and margins. */
function readResection(report: Report, classifier?: Classifier<MarginLabel>): ProstateFindings[] {
  const spread = readSpread(report);
  const nodes = readNodes(report);
  const hasCancer = report.about.grade.length > 0 || report.results.some(namesOwnCancer);
  const extent = {
    extraprostaticExtension: spread.extension,
    seminalVesicleInvasion: spread.vesicle,
    nodesExamined: nodes.examined,
    nodesPositive: nodes.positive,
  };
  return [readStage(report, spread, nodes, hasCancer), readMargin(report, classifier), extent];
}

/** Leaves out the keys that the report does not give. */
function merge(parts: readonly ProstateFindings[]): ProstateFindings {
  const findings: Record<string, unknown> = {};
  for (const part of parts) {
    for (const key in part) {
      const finding = part[key as keyof ProstateFindings];
      if (finding) findings[key] = finding;
    }
  }
  return findings;
}

export function extractProstate(
  source: SourceText,
  marginClassifier?: Classifier<MarginLabel>,
): ProstateFindings {
  if (!mayGiveFindings(source)) return {};
  const { text, kind } = source;
  const report = parseReport(text);
  if (!kind && !isPathologyReport(report)) return {};

  const mentions = findGradeMentions(report);
  const isGraded = hasOwnGrade(report, mentions);
  const specimen = readSpecimen(report, isGraded);
  // Another organ's report may recall "a Gleason 7 cancer".
  if (!specimen && mentions.grades.length === 0 && report.hasOtherOrgan) return {};
  const isResection = specimen?.value === 'prostatectomy';
  const parts = [{ specimen }, readGrade(report, mentions, isResection)];
  if (isResection && (isGraded || !isBystander(report)))
    parts.push(...readResection(report, marginClassifier));
  return merge(parts);
}
