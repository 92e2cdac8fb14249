import type { Classifier } from '../../learn/classifier.ts';
import { flagForReview, toFinding, type Finding, type Span } from '../finding.ts';
import type { SourceText } from '../findings.ts';
import type { MarginStatus, ProstateFindings, Specimen, StageFinding } from './findings.ts';
import type { MarginLabel } from './margin-task.ts';

/** Raised whenever a rule changes, so that stored findings are read again. */
export const PROSTATE_VERSION = 1;

const REPORT_CUE = /pathology report|diagnosis\s*:|specimen|synoptic/i;
const HISTORY = /clinical (?:history|information)[^\n]*/gi;
const GLEASON = /gleason[^\d\n]{0,30}(?:\d{1,2} ?\()?([1-5]) ?\+ ?([1-5])(?: ?= ?(\d{1,2}))?/i;
const MARGIN = /margins?\b[^.\n]{0,40}?\b(positive|involved|negative|uninvolved|free)\b/i;
const SPECIMENS: readonly (readonly [Specimen, RegExp])[] = [
  ['turp', /\bTURP\b|transurethral|simple prostatectomy|enucleation/i],
  ['prostatectomy', /prostatectomy/i],
  ['biopsy', /biops(?:y|ies)/i],
];

function spansOf(match: RegExpExecArray): Span[] {
  return [{ start: match.index, end: match.index + match[0].length }];
}

function readSpecimen(text: string): Finding<Specimen> | undefined {
  for (const [specimen, pattern] of SPECIMENS) {
    const match = pattern.exec(text);
    if (match) return toFinding(specimen, 'stated', spansOf(match));
  }
  return undefined;
}

function gradeGroupOf(primary: number, score: number): number {
  if (score === 7) return primary > 3 ? 3 : 2;
  return score < 7 ? 1 : Math.min(5, score - 4);
}

function readGrade(text: string): ProstateFindings {
  const match = GLEASON.exec(text);
  if (!match) return {};
  const score = Number(match[1]) + Number(match[2]);
  const addsUp = match[3] === undefined || Number(match[3]) === score;
  const checked = <Value>(value: Value, basis: 'stated' | 'derived'): Finding<Value> => {
    const finding = toFinding(value, basis, spansOf(match));
    return addsUp ? finding : flagForReview(finding, 'The patterns do not add up to the score.');
  };
  return {
    gleason: checked(`${match[1]}+${match[2]}`, 'stated'),
    gleasonScore: checked(score, match[3] ? 'stated' : 'derived'),
    gradeGroup: checked(gradeGroupOf(Number(match[1]), score), 'derived'),
  };
}

function readCategory(text: string, pattern: RegExp): StageFinding | undefined {
  const match = pattern.exec(text);
  return match?.[1] ? toFinding(match[1].replace('x', 'X'), 'stated', spansOf(match)) : undefined;
}

function readMargin(
  text: string,
  classifier?: Classifier<MarginLabel>,
): Finding<MarginStatus> | undefined {
  const match = MARGIN.exec(text);
  if (!match) return undefined;
  const status = /^(?:positive|involved)/i.test(match[1] ?? '') ? 'positive' : 'negative';
  const finding = toFinding<MarginStatus>(status, 'stated', spansOf(match));
  const agreed = (classifier?.classify(match[0]).label ?? status) === status;
  return agreed ? finding : flagForReview(finding, 'The rules and the classifier disagree.');
}

export function extractProstate(
  source: SourceText,
  marginClassifier?: Classifier<MarginLabel>,
): ProstateFindings {
  const isReport = source.kind ? source.kind === 'pathology' : REPORT_CUE.test(source.text);
  if (!isReport || !/prostat|gleason/i.test(source.text)) return {};
  const text = source.text.replace(HISTORY, (history) => ' '.repeat(history.length));
  const specimen = readSpecimen(text);
  const grade = readGrade(text);
  if (!grade.gleason) return {};
  if (specimen && specimen.value !== 'prostatectomy') return { specimen, ...grade };
  const edition = /([678])th ed/i.exec(text);
  const findings = {
    specimen,
    ...grade,
    pT: readCategory(text, /p(T[2-4][abc]?)/),
    pN: readCategory(text, /p(N[01Xx])/),
    pM: readCategory(text, /p(M[01Xx][abc]?)/),
    ajccEdition: edition ? toFinding(Number(edition[1]), 'stated', spansOf(edition)) : undefined,
    margin: readMargin(text, marginClassifier),
  };
  return Object.fromEntries(Object.entries(findings).filter(([, finding]) => finding));
}
