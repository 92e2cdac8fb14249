import type { FindingKey } from '../extract/findings.ts';
import { patternsOf } from './gleason.ts';
import { gradeGroupOf } from '../extract/prostate/grade/grade-group.ts';
import { keepFindings, wordsOf, type AnyFinding, type QuotedFindings } from './quotes.ts';
import type { ChartDocument, Correction, Review } from './record.ts';
import { isTobaccoKey } from './smoking/keys.ts';

/** The last verdict on each finding, oldest first. */
export function latestReviews(corrections: readonly Correction[]): Review[] {
  const reviews = corrections.filter((correction) => correction.action !== 'enter');
  const latest = new Map<string, Review>();
  for (const review of reviews.toSorted((a, b) => a.at.localeCompare(b.at))) {
    latest.delete(`${review.key} ${review.reference}`);
    latest.set(`${review.key} ${review.reference}`, review);
  }
  return [...latest.values()];
}

export function applyReviews(
  documents: readonly ChartDocument[],
  corrections: readonly Correction[],
): readonly ChartDocument[] {
  const reviews = latestReviews(corrections);
  if (reviews.length === 0) return documents;
  return documents.map((document) => {
    const verdicts = reviews.filter((review) => covers(review, document));
    if (verdicts.length === 0) return document;
    return { ...document, findings: verdicts.reduce(applyReview, document.findings ?? {}) };
  });
}

/** A verdict holds for the text that was seen, and for the same words copied into other notes. */
export function covers(review: Review, document: ChartDocument): boolean {
  if (review.textHash === document.textHash) return true;
  const finding = document.findings?.[review.key];
  if (!finding || JSON.stringify(finding.value) !== JSON.stringify(review.original.value)) {
    return false;
  }
  if (review.reference === document.reference) return true;
  return isTobaccoKey(review.key) && passageOf(finding) === passageOf(review.original);
}

function passageOf(finding: AnyFinding): string {
  const [first] = finding.evidence;
  return `${first?.before}|${wordsOf(finding)}|${first?.after}`;
}

function applyReview(findings: QuotedFindings, review: Review): QuotedFindings {
  const { key, action, author } = review;
  const current = findings[key];
  if (action === 'confirm') {
    const seen = current?.value === review.original.value ? current : undefined;
    const confirmed = { ...findings, [key]: accept(seen ?? review.original, author) };
    return withDependants(confirmed, key);
  }
  const dropped = new Set([key, ...dependantsOf(key, findings)]);
  const rest = keepFindings(findings, (other) => !dropped.has(other));
  // A corrected smoking value becomes the person's own dated statement instead.
  if (action === 'reject' || isTobaccoKey(key)) return rest;
  const { evidence } = current ?? review.original;
  const corrected = accept({ value: review.value, basis: 'stated', evidence }, author);
  return withDependants({ ...rest, [key]: corrected }, key);
}

function accept(finding: Omit<AnyFinding, 'needsReview'>, author: string): AnyFinding {
  const { reviewReasons: _, ...rest } = finding;
  return { ...rest, needsReview: false, reviewedBy: author };
}

/** The values that cannot stand once this one is found wrong. */
function dependantsOf(key: FindingKey, findings: QuotedFindings): FindingKey[] {
  const computedTotal: FindingKey[] = findings.packYears?.basis === 'derived' ? ['packYears'] : [];
  switch (key) {
    case 'gleason':
      return ['gleasonScore', 'gradeGroup'];
    case 'margin':
      return ['marginSites'];
    case 'cancerDeath':
      return ['causeCode'];
    case 'packsPerDay':
      return ['currentPacksPerDay', ...computedTotal];
    case 'yearsSmoked':
      return computedTotal;
    default:
      return [];
  }
}

function withDependants(findings: QuotedFindings, key: FindingKey): QuotedFindings {
  const { gleason, causeCode } = findings;
  if (key === 'gleason' && gleason) {
    const [primary, secondary] = patternsOf(gleason.value);
    return {
      ...findings,
      gleasonScore: { ...gleason, basis: 'derived', value: primary + secondary },
      gradeGroup: { ...gleason, basis: 'derived', value: gradeGroupOf(primary, secondary) },
    };
  }
  if (key === 'causeCode' && causeCode) {
    return { ...findings, cancerDeath: { ...causeCode, value: true } };
  }
  return findings;
}
