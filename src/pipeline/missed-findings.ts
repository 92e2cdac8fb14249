// A value that a prostate report states and the extractor missed, which a person may add.
import { quoteFindings, type AnyFinding, type QuotedFindings } from '../clinical/quotes.ts';
import type { DocumentKind, FindingKey } from '../extract/findings.ts';
import { CorrectionError } from './correction-values.ts';

const OF_ANY_SPECIMEN: readonly FindingKey[] = ['specimen', 'gleason', 'gradeGroup'];
const OF_A_PROSTATECTOMY: readonly FindingKey[] = [
  'pT',
  'pN',
  'margin',
  'extraprostaticExtension',
  'seminalVesicleInvasion',
  'nodesExamined',
  'nodesPositive',
];

/** The values that such a report usually has, and these findings lack. */
export function listMissedKeys(findings: QuotedFindings = {}, kind?: DocumentKind): FindingKey[] {
  const usual = [...OF_ANY_SPECIMEN, ...OF_A_PROSTATECTOMY];
  if (!usual.some((key) => findings[key]) && !findings.gleasonScore) {
    // It may be about another organ, so only what is particular to the prostate is offered.
    return kind === 'pathology' ? [...OF_ANY_SPECIMEN] : [];
  }
  const isResection = (findings.specimen?.value ?? 'prostatectomy') === 'prostatectomy';
  return (isResection ? usual : OF_ANY_SPECIMEN).filter((key) => !findings[key]);
}

/** The value with its words as they stand in the text. Throws a `CorrectionError`. */
export function quoteMissed(
  key: FindingKey,
  value: unknown,
  words: string,
  text: string,
): AnyFinding {
  const pattern = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`)
    .replace(/\s+/g, String.raw`\s+`);
  const [match, another] = pattern ? text.matchAll(new RegExp(pattern, 'gi')) : [];
  if (!match) throw new CorrectionError('invalid', 'The report does not have these words.');
  if (another) {
    throw new CorrectionError('invalid', 'These words stand more than once. Give a few more.');
  }
  const evidence = [{ start: match.index, end: match.index + match[0].length }];
  const finding = { value, basis: 'stated', needsReview: false, evidence };
  return quoteFindings({ [key]: finding }, text)?.[key] as AnyFinding;
}
