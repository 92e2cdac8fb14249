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
import { VALUE_RULES } from '../../pipeline/correction-values.ts';
import { canAdd, findingAsRead } from '../../pipeline/corrections.ts';
import type { SourceText } from '../../pipeline/source-text.ts';
import type { FindingView, ReviewView, SourceView } from './finding-schema.ts';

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
