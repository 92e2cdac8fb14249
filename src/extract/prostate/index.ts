import type { Classifier } from '../../learn/classifier.ts';
import type { SourceText } from '../findings.ts';
import type { ProstateFindings } from './findings.ts';
import { findGradeMentions, readGrade } from './grade/index.ts';
import type { MarginLabel } from './margin-task.ts';
import { readMargin } from './margin/index.ts';
import { readNodes } from './nodes/index.ts';
import { isPathologyReport } from './report/document-type.ts';
import { parseReport, type Report } from './report/report.ts';
import { readSpecimen } from './specimen.ts';
import { readSpread } from './spread.ts';
import { readStage } from './stage/index.ts';

/** Raised whenever a rule changes, so that stored findings are read again. */
export const PROSTATE_VERSION = 2;

/** Most documents fail this one search, and cost no more. */
const ANCHOR = /prostat|gleason|TURP/i;

/** Only a whole gland has a pathologic stage and margins. */
function readResection(report: Report, classifier?: Classifier<MarginLabel>): ProstateFindings[] {
  const spread = readSpread(report);
  const nodes = readNodes(report);
  const extent = {
    extraprostaticExtension: spread.extension,
    seminalVesicleInvasion: spread.vesicle,
    nodesExamined: nodes.examined,
    nodesPositive: nodes.positive,
  };
  return [readStage(report, spread, nodes), readMargin(report, classifier), extent];
}

function merge(parts: readonly ProstateFindings[]): ProstateFindings {
  const findings: Record<string, unknown> = {};
  for (const part of parts) {
    for (const [key, finding] of Object.entries(part)) if (finding) findings[key] = finding;
  }
  return findings;
}

export function extractProstate(
  { text, kind }: SourceText,
  marginClassifier?: Classifier<MarginLabel>,
): ProstateFindings {
  if ((kind && kind !== 'pathology') || !ANCHOR.test(text)) return {};
  const report = parseReport(text);
  if (!kind && !isPathologyReport(report)) return {};

  const mentions = findGradeMentions(report);
  const isGraded =
    mentions.grades.length + mentions.scores.length > 0 ||
    mentions.groups.some(({ passage }) => !passage.isOtherOrgan);
  const specimen = readSpecimen(report, isGraded);
  const isResection = specimen?.value === 'prostatectomy';
  const grade = readGrade(report, mentions, isResection);
  const hasOwnCancer =
    isGraded ||
    report.results.every(({ isOtherOrgan }) => !isOtherOrgan) ||
    report.results.some(
      ({ isOtherOrgan, cues }) => !isOtherOrgan && cues.some(({ kind }) => kind === 'tCode'),
    );
  return merge([
    { specimen },
    grade,
    ...(isResection && hasOwnCancer ? readResection(report, marginClassifier) : []),
  ]);
}
