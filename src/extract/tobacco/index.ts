import type { Classifier } from '../../learn/classifier.ts';
import { toFinding, type Span } from '../finding.ts';
import type { SourceText } from '../findings.ts';
import type { QuantityFinding, StatusFinding, TobaccoFindings } from './findings.ts';
import type { SmokingLabel } from './status-task.ts';

export const TOBACCO_VERSION = 1;

const ANCHOR = /smok|cig|tobac|ppd|pack.year/i;
const RELATIVES = /\b(?:husband|wife|father|mother)\b[^.\n]*/gi;
const TOTAL = /\b(?:(\d{1,3})-)?(\d{1,3}) pack.years?/i;
const RATE = /\b(\d{1,2}(?:\.\d+)?) (ppd|packs? (?:per|a) day|cigarettes (?:per|a) day)/i;
const YEARS = /\b(?:for|x) (\d{1,2}) (?:years|yrs)/i;
const QUIT = /\b(?:quit|stopped)(?: smoking)?(?: in)? (?:(\d{4})|(\d{1,2}|two) years ago)/i;
const STATUSES = [
  ['never', /never smok\w+|smoker: no\b/i],
  ['former', /(?:former |ex-)smoker|(?:quit|stopped) (?:smoking|\d{4})/i],
  ['current', /current (?:every day )?smoker|smokes|still smoking/i],
  ['smoker', TOTAL],
] as const;

function spanOf(match: RegExpExecArray): Span[] {
  return [{ start: match.index, end: match.index + match[0].length }];
}

function readStatus(text: string): StatusFinding | undefined {
  for (const [status, pattern] of STATUSES) {
    const match = pattern.exec(text);
    if (match)
      return toFinding(status, /: no/i.test(match[0]) ? 'derived' : 'stated', spanOf(match));
  }
  return undefined;
}

function readTotal(text: string): QuantityFinding | undefined {
  const match = TOTAL.exec(text);
  if (!match) return undefined;
  const [low, high] = [Number(match[1] ?? match[2]), Number(match[2])];
  const finding = toFinding((low + high) / 2, 'stated', spanOf(match));
  return low < high ? { ...finding, range: [low, high] } : finding;
}

export function extractTobacco(
  source: SourceText,
  _statusClassifier?: Classifier<SmokingLabel>,
): TobaccoFindings {
  if (!ANCHOR.test(source.text)) return {};
  const text = source.text.replace(RELATIVES, (words) => ' '.repeat(words.length));
  const smokingStatus = readStatus(text);
  if (!smokingStatus) return {};
  const findings: { -readonly [Key in keyof TobaccoFindings]: TobaccoFindings[Key] } = {
    smokingStatus,
  };
  const [rate, years, quit] = [RATE.exec(text), YEARS.exec(text), QUIT.exec(text)];
  if (rate) {
    const packs = Number(rate[1]) / (/cig/i.test(rate[0]) ? 20 : 1);
    findings.packsPerDay = toFinding(packs, 'stated', spanOf(rate));
    if (smokingStatus.value === 'current') findings.currentPacksPerDay = findings.packsPerDay;
    if (years) {
      findings.yearsSmoked = toFinding(Number(years[1]), 'stated', spanOf(years));
      findings.packYears = toFinding(packs * Number(years[1]), 'derived', [
        ...spanOf(rate),
        ...spanOf(years),
      ]);
    }
  }
  const total = readTotal(text);
  if (total) findings.packYears = total;
  if (quit?.[1]) findings.quitDate = toFinding(quit[1], 'stated', spanOf(quit));
  if (quit?.[2] && source.date) {
    const year = Number(source.date.slice(0, 4)) - (quit[2] === 'two' ? 2 : Number(quit[2]));
    findings.quitDate = toFinding(`${year}`, 'derived', spanOf(quit));
  }
  return findings;
}
