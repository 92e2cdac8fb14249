import type { Finding } from '../../extract/finding.ts';
import { accuracyOf, confusionOf, scoreOutcomes } from '../../learn/confusion.ts';
import type { Confusion, Outcome } from '../../learn/confusion.ts';
import { proportion, type Estimate, type Scores } from '../../learn/metrics.ts';
import { KEYS, SCORED_KEYS, type ScoredKey } from '../labels/keys.ts';
import type { LabelledDocument } from '../labels/labelled-file.ts';
import type { Expected } from '../labels/spellings.ts';
import { isRight, type Strictness } from './judge.ts';
import type { Reader } from './readers.ts';

export interface Mistake {
  readonly id: string;
  readonly line: number;
  readonly expected: Expected;
  readonly found: unknown;
  readonly needsReview: boolean;
  readonly reviewReasons: readonly string[];
  readonly evidence: readonly { start: number; end: number; quote: string }[];
}

/** Sensitivity, specificity, precision and F1 count a value as positive, and its absence as negative. */
export interface KeyScores extends Scores {
  readonly key: ScoredKey;
  readonly cases: number;
  readonly accuracy: Estimate | null;
  /** The share of the values given that have `needsReview`. */
  readonly flagged: Estimate | null;
  /** Wrong values without `needsReview`, which would reach a chart. */
  readonly wrongUnflagged: number;
  readonly confusion?: Confusion;
  readonly errors: readonly Mistake[];
}

interface Judged extends Outcome {
  readonly needsReview: boolean;
  readonly mistake?: Mistake;
}

const NONE = 'none';

export function scoreDocuments(
  documents: readonly LabelledDocument[],
  reader: Reader,
  strictness: Strictness,
): KeyScores[] {
  const keys = SCORED_KEYS.filter((key) => reader.answers(key));
  const judged = new Map(keys.map((key): [ScoredKey, Judged[]] => [key, []]));
  for (const document of documents) {
    const findings = reader.read(document);
    for (const [key, cases] of judged) {
      const expected = document.expect[key];
      if (expected === undefined) continue;
      const finding = findings[key];
      const right = isRight(key, expected, finding, strictness);
      cases.push({
        expected: nameOf(expected),
        found: nameOf(right ? expected : finding?.value),
        needsReview: finding?.needsReview ?? false,
        mistake: right ? undefined : toMistake(document, expected, finding),
      });
    }
  }
  return [...judged].flatMap(([key, cases]) => (cases.length > 0 ? scoreKey(key, cases) : []));
}

export function nameOf(value: unknown): string {
  if (value === null || value === undefined) return NONE;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function isValue(name: string): boolean {
  return name !== NONE && name !== nameOf(false);
}

function toMistake(
  { id, line, text }: LabelledDocument,
  expected: Expected,
  finding: Finding<unknown> | undefined,
): Mistake {
  const spans = finding?.evidence ?? [];
  return {
    id,
    line,
    expected,
    found: finding?.value ?? null,
    needsReview: finding?.needsReview ?? false,
    reviewReasons: finding?.reviewReasons ?? [],
    evidence: spans.map(({ start, end }) => ({ start, end, quote: text.slice(start, end) })),
  };
}

function scoreKey(key: ScoredKey, cases: readonly Judged[]): KeyScores {
  const values = cases.filter(({ found }) => isValue(found));
  const errors = cases.flatMap(({ mistake }) => mistake ?? []);
  return {
    key,
    cases: cases.length,
    accuracy: accuracyOf(cases),
    ...scoreOutcomes(cases, isValue),
    flagged: proportion(values.filter(({ needsReview }) => needsReview).length, values.length),
    wrongUnflagged: errors.filter(({ found, needsReview }) => found !== null && !needsReview)
      .length,
    confusion: KEYS[key].scale === 'class' ? confusionOf(cases, classesIn(cases)) : undefined,
    errors,
  };
}

function classesIn(cases: readonly Outcome[]): string[] {
  const names = new Set(cases.flatMap(({ expected, found }) => [expected, found]));
  const sorted = [...names].sort(new Intl.Collator('en', { numeric: true }).compare);
  return [...sorted.filter(isValue), ...sorted.filter((name) => !isValue(name))];
}
