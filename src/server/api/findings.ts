// What the SMART app and the registry both say about a finding.
import { z } from 'zod';
import { covers, latestReviews } from '../../clinical/corrections.ts';
import {
  FINDING_KEYS,
  FINDING_LABELS,
  formatFinding,
  formatValue,
} from '../../clinical/finding-labels.ts';
import type { AnyFinding, QuotedFindings } from '../../clinical/quotes.ts';
import type { PatientRecord, Review } from '../../clinical/record.ts';
import { isTobaccoKey } from '../../clinical/smoking/keys.ts';
import type { FindingKey } from '../../extract/findings.ts';
import { CorrectionError, VALUE_RULES } from '../../pipeline/correction-values.ts';
import { canAdd, findingAsRead } from '../../pipeline/corrections.ts';
import type { SourceText } from '../../pipeline/source-text.ts';
import { HttpError } from '../http-error.ts';
import type { Answer } from './route.ts';

const value = z.union([z.string().max(100), z.number(), z.boolean()]);
const action = z.enum(['confirm', 'correct', 'reject']);

export const findingAddress = z.object({
  reference: z.string().max(300).describe('The document, such as "DiagnosticReport/12".'),
  key: z.enum(FINDING_KEYS),
});

export const verdictBody = findingAddress.extend({
  action,
  textHash: z.string().max(100).describe('As it came with the source that the person saw.'),
  value: value.optional().describe('The right value, for "correct".'),
  words: z.string().max(300).optional().describe('The words that state a value that was missed.'),
});

export const findingView = z.object({
  key: z.enum(FINDING_KEYS),
  label: z.string(),
  text: z.string().describe('The value in words.'),
  basis: z.enum(['stated', 'derived']),
  needsReview: z.boolean(),
  reviewReasons: z.array(z.string()).optional(),
  reviewedBy: z.string().optional(),
  evidence: z.array(
    z.object({
      start: z.int(),
      end: z.int(),
      before: z.string(),
      text: z.string(),
      after: z.string(),
    }),
  ),
});

export const reviewView = z.object({
  action,
  author: z.string(),
  at: z.string(),
  text: z.string().optional().describe('The corrected value in words.'),
  isAdded: z.boolean().optional(),
});

const input = z.object({
  type: z.enum(['choice', 'number', 'date', 'code']),
  choices: z.array(z.object({ value, text: z.string() })).optional(),
  countsFromToday: z.boolean(),
});

export const sourceView = z.object({
  reference: z.string(),
  title: z.string().optional(),
  date: z.string().optional(),
  text: z.string().optional().describe('What the evidence indexes, when it can be had.'),
  textHash: z.string().optional(),
  hasChanged: z.boolean().optional().describe('The text had changed, and was read again.'),
  problem: z.string().optional(),
  finding: findingView.optional().describe('As it was read, whatever the verdict on it.'),
  missed: findingView
    .pick({ key: true, label: true })
    .optional()
    .describe('In place of a finding that was not read, and may be added.'),
  review: reviewView.optional(),
  input: input.optional().describe('Absent when the finding cannot be corrected.'),
});

export type FindingView = Answer<typeof findingView>;
export type ReviewView = Answer<typeof reviewView>;
export type SourceView = Answer<typeof sourceView>;
export type VerdictBody = Answer<typeof verdictBody>;

function toFindingView(key: FindingKey, finding: AnyFinding): FindingView {
  return { ...finding, key, label: FINDING_LABELS[key], text: formatFinding(key, finding) };
}

export function toFindingViews(findings: QuotedFindings): FindingView[] {
  return FINDING_KEYS.flatMap((key) => (findings[key] ? toFindingView(key, findings[key]) : []));
}

export function toReviewView({ action, author, at, key, value, isAdded }: Review): ReviewView {
  const text = action === 'correct' ? formatFinding(key, { value }) : undefined;
  return { action, author, at, text, isAdded };
}

/** A document of a stored record, and one of its findings if a key is given. */
export function toSourceView(
  record: PatientRecord,
  source: SourceText,
  key?: FindingKey,
): SourceView {
  const { document, text, hasChanged, problem, isRefused } = source;
  const { reference, title, date, textHash } = document;
  if (isRefused) return { reference, problem };
  const view = { reference, title, date, text, textHash, hasChanged, problem };
  if (!key) return view;
  const finding = findingAsRead(record, document, key);
  if (!finding) {
    if (text === undefined || !canAdd(record, document, key)) return view;
    return { ...view, missed: { key, label: FINDING_LABELS[key] }, input: inputFor(key) };
  }
  const review = latestReviews(record.corrections).findLast(
    (each) => each.key === key && covers(each, document),
  );
  return {
    ...view,
    finding: toFindingView(key, finding),
    review: review && toReviewView(review),
    input: inputFor(key),
  };
}

function inputFor(key: FindingKey): SourceView['input'] {
  const rule = VALUE_RULES[key];
  if (!rule) return undefined;
  const choices = rule.type === 'choice' ? rule.choices : undefined;
  return {
    type: rule.type,
    choices: choices?.map((choice) => ({ value: choice, text: formatValue(choice) })),
    countsFromToday: isTobaccoKey(key),
  };
}

const STATUS = { invalid: 422, 'not-found': 404, changed: 409 };

/** For `.catch`: makes a refused correction the caller's answer. */
export function refuseCorrection(error: unknown): never {
  throw error instanceof CorrectionError
    ? new HttpError(STATUS[error.reason], error.message)
    : error;
}
