import { compareDates, firstDay } from '../../clinical/calendar.ts';
import { formatFinding } from '../../clinical/finding-labels.ts';
import type { ProstateCase, ProstateKey } from '../../clinical/prostate-cases.ts';
import { listFindings, wordsOf, type AnyFinding } from '../../clinical/quotes.ts';
import type { QuotedFindings } from '../../clinical/quotes.ts';
import type { ChartDocument } from '../../clinical/record.ts';
import { isTobaccoKey } from '../../clinical/smoking/keys.ts';
import type { FindingKey } from '../../extract/findings.ts';
import { digestOf } from '../../fhir/digest.ts';
import type { RegistryReviewRow } from '../../store/registry/tables.ts';

/** A flagged finding or, without a key, an unreadable document. */
interface ReviewItem {
  readonly topic: RegistryReviewRow['topic'];
  readonly document: ChartDocument;
  readonly key?: FindingKey;
  readonly finding?: AnyFinding;
}

/** A verdict on the second settles the first, so a reviewer is not asked twice. */
const SETTLED_BY: Partial<Record<FindingKey, FindingKey>> = {
  gleasonScore: 'gleason',
  gradeGroup: 'gleason',
  cancerDeath: 'causeCode',
};

export function listReviewItems(
  documents: readonly ChartDocument[],
  cases: readonly ProstateCase[],
  certificate: ChartDocument | undefined,
): ReviewItem[] {
  const unreadable = documents.filter(({ state }) => state === 'unreadable');
  return [
    ...tobaccoItems(documents),
    ...cases.flatMap(prostateItems),
    ...(certificate ? certificateItems(certificate) : []),
    ...unreadable.map((document): ReviewItem => ({ topic: 'unreadable', document })),
  ];
}

export function certificateItems(document: ChartDocument): ReviewItem[] {
  return flagged(document.findings).map((item) => ({ topic: 'death', document, ...item }));
}

export function reviewRow(
  { topic, document, key, finding }: ReviewItem,
  patientId: string | null,
): RegistryReviewRow {
  const { reference, title, date, problem } = document;
  return {
    id: digestOf(`${patientId} ${reference} ${key}`),
    patient_id: patientId,
    reference,
    topic,
    key: key ?? null,
    value: key && finding ? formatFinding(key, finding) : null,
    reason: (finding ? finding.reviewReasons?.join(' ') : problem?.message) ?? '',
    title: title ?? null,
    date: date ? firstDay(date) : '',
  };
}

/** Words copied forward through many notes are one item, at their first appearance. */
function tobaccoItems(documents: readonly ChartDocument[]): ReviewItem[] {
  const items = documents.flatMap((document) =>
    flagged(document.findings)
      .filter(({ key }) => isTobaccoKey(key))
      .map((item) => ({ topic: 'tobacco' as const, document, ...item })),
  );
  const distinct = new Map<string, ReviewItem>();
  for (const item of items.sort((a, b) => compareDates(b.document.date, a.document.date))) {
    distinct.set(JSON.stringify([item.key, item.finding.value, wordsOf(item.finding)]), item);
  }
  return [...distinct.values()];
}

function prostateItems({ findings, sources, reports }: ProstateCase): ReviewItem[] {
  return flagged(findings).flatMap((item) => {
    const source = sources[item.key as ProstateKey];
    const document = reports.find(({ reference }) => reference === source?.reference);
    return document ? { topic: 'prostate' as const, document, ...item } : [];
  });
}

function flagged(findings: QuotedFindings = {}): { key: FindingKey; finding: AnyFinding }[] {
  const isSettledElsewhere = (key: FindingKey): boolean => {
    const other = SETTLED_BY[key];
    return other !== undefined && findings[other]?.needsReview === true;
  };
  // A list is detail beside a single value, and nothing is decided or written from it.
  return listFindings(findings)
    .filter(([, { needsReview, value }]) => needsReview && !Array.isArray(value))
    .filter(([key]) => !isSettledElsewhere(key))
    .map(([key, finding]) => ({ key, finding }));
}
