import { firstDay } from '../../clinical/calendar.ts';
import { latestCertificate } from '../../clinical/certificates.ts';
import { applyReviews } from '../../clinical/corrections.ts';
import { listFindings, quoteFindings, wordsOf } from '../../clinical/quotes.ts';
import type { ChartDocument, ChartFact, PatientRecord } from '../../clinical/record.ts';
import { flagForReview } from '../../extract/finding.ts';
import { extractFindings, extractorVersion } from '../../extract/index.ts';
import type { Models } from '../../extract/models.ts';
import type { RegistryDeathRow } from '../../store/registry/tables.ts';
import { textHashOf } from '../reading/document-text.ts';

const BROKEN_CHAIN = 'A line of Part I is missing, repeated or without its number.';

type Cause = Extract<ChartFact, { kind: 'cause-of-death' }>;

export interface Certificate {
  /** As it was read, before any verdict. */
  readonly document: ChartDocument;
  readonly text: string;
}

/** The latest certificate, or else the recorded causes of death. */
export function certificateOf(standing: PatientRecord, models: Models): ChartDocument | undefined {
  const document = latestCertificate(standing);
  if (document) return document;
  const recorded = recordedCauses(standing, models);
  return recorded && applyReviews([recorded.document], standing.corrections)[0];
}

/** Cause-of-death Observations, written out as one certificate under the first one's reference. */
export function recordedCauses(standing: PatientRecord, models: Models): Certificate | undefined {
  const causes = standing.facts
    .filter((fact): fact is Cause => fact.kind === 'cause-of-death')
    .sort(inCertificateOrder);
  const [first] = causes;
  if (!first) return undefined;
  const text = causes
    .map(({ part, text: cause }, index) => `${labelOf(part, index)} ${cause}`)
    .join('\n');
  const header = { reference: first.reference, patientId: standing.id, date: first.date };
  const document = readCertificate({ ...header, title: 'Recorded causes of death' }, text, models);
  if (isWholeChain(causes)) return { document, text };
  const flagged = listFindings(document.findings ?? {}).map(([key, finding]) => [
    key,
    key === 'cancerMentions' ? finding : flagForReview(finding, BROKEN_CHAIN),
  ]);
  return { document: { ...document, findings: Object.fromEntries(flagged) }, text };
}

/** The underlying cause depends on the order of Part I, so its lines must count up from 1. */
function isWholeChain(causes: readonly Cause[]): boolean {
  const lines = causes.filter(({ part }) => part === 'I').map(({ line }) => line ?? 1);
  return lines.length > 0 && lines.every((line, index) => line === index + 1);
}

export function readCertificate(
  header: Pick<ChartDocument, 'reference' | 'patientId' | 'date' | 'title'>,
  text: string,
  models: Models,
): ChartDocument {
  const kind = 'death-certificate';
  const textHash = textHashOf(text);
  const findings = quoteFindings(extractFindings({ text, kind }, models), text);
  const extractor = extractorVersion(kind, models);
  return { ...header, kind, state: 'read', fingerprint: textHash, extractor, textHash, findings };
}

export function deathRow({ reference, date, findings = {} }: ChartDocument): RegistryDeathRow {
  const { cancerDeath, causeCode, cancerMentions } = findings;
  const mentions = [...new Set(cancerMentions?.value.map(({ code }) => code))];
  const grounds = cancerDeath?.value ? (causeCode ?? cancerDeath) : (cancerMentions ?? cancerDeath);
  return {
    reference,
    patient_id: null,
    batch_id: null,
    label: null,
    date: date ? firstDay(date) : '',
    verdict: verdictOf(cancerDeath?.value, mentions),
    code: (cancerDeath?.value && causeCode?.value) || null,
    mentions: mentions.join(' '),
    words: grounds ? wordsOf(grounds) : '',
    needs_review: Number(Boolean(cancerDeath?.needsReview || causeCode?.needsReview)),
  };
}

function verdictOf(isCancer: boolean | undefined, mentions: string[]): RegistryDeathRow['verdict'] {
  if (isCancer === undefined) return 'unknown';
  if (isCancer) return 'cancer';
  return mentions.length > 0 ? 'mentioned' : 'other';
}

function inCertificateOrder(a: Cause, b: Cause): number {
  const byLine = (a.line ?? 0) - (b.line ?? 0);
  return a.part.length - b.part.length || byLine || a.reference.localeCompare(b.reference);
}

function labelOf(part: Cause['part'], index: number): string {
  return part === 'I' ? `I(${String.fromCharCode('a'.charCodeAt(0) + index)})` : 'II';
}
