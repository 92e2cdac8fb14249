// A registry user may open three kinds of source: a chart's document, a chart's recorded causes
// of death, and an uploaded certificate.
import type { ChartDocument, PatientRecord } from '../../clinical/record.ts';
import { emptyRecord, loadRecord } from '../../store/records.ts';
import { findCertificate, saveCertificateReview } from '../../store/registry/certificates.ts';
import type { UploadedCertificate } from '../../store/registry/certificates.ts';
import { saveDismissal } from '../../store/registry/reviews.ts';
import { checkVerdict, reviewFinding, type Author, type Verdict } from '../corrections.ts';
import type { Gleaner } from '../gleaner.ts';
import { fetchSourceText, textSeen, type SourceText } from '../source-text.ts';
import { summariseCertificate } from '../summaries/certificates.ts';
import { recordedCauses } from '../summaries/deaths.ts';
import { refreshPatients } from '../summaries/index.ts';
import { openRecord } from '../summaries/summarise.ts';

export interface SourceAddress {
  /** Absent for an uploaded certificate. */
  readonly patientId?: string;
  readonly reference: string;
}

export interface OpenSource extends SourceAddress {
  /** Holds the document as it was read, and the verdicts on it. */
  readonly record: PatientRecord;
  readonly document: ChartDocument;
  /** Absent when it must be fetched from the FHIR server. */
  readonly text?: string;
}

/** Gives nothing for a source that is unknown, withdrawn or restricted. */
export async function findSource(
  gleaner: Gleaner,
  { patientId, reference }: SourceAddress,
): Promise<OpenSource | undefined> {
  if (patientId) return sourceIn(gleaner, await loadRecord(gleaner.db, patientId), reference);
  const certificate = await findCertificate(gleaner.db, reference);
  return certificate && uploadedSource(certificate);
}

export function sourceIn(
  { models }: Gleaner,
  record: PatientRecord,
  reference: string,
): OpenSource | undefined {
  const standing = openRecord(record);
  if (!standing) return undefined;
  const address = { patientId: record.id, reference };
  const isWanted = (each: ChartDocument): boolean => each.reference === reference;
  const document = standing.documents.some(isWanted) && record.documents.find(isWanted);
  if (document) return { ...address, record, document };
  const causes = recordedCauses(standing, models);
  if (!causes || !isWanted(causes.document)) return undefined;
  return { ...address, ...causes, record: { ...record, documents: [causes.document] } };
}

export function uploadedSource({ document, text, reviews }: UploadedCertificate): OpenSource {
  const record = { ...emptyRecord(''), documents: [document], corrections: reviews };
  return { reference: document.reference, record, document, text };
}

export async function readSource(gleaner: Gleaner, source: OpenSource): Promise<SourceText> {
  const { document, text } = source;
  if (text !== undefined) return { document, text };
  if (!gleaner.fhir) return { document, problem: 'GLEANER_FHIR_URL is not set.' };
  const fetched = await fetchSourceText(gleaner, gleaner.fhir, document);
  // The store may be behind the chart, and reading the chart again takes the item off the lists.
  if (fetched.isRefused) await gleaner.queue.add([{ type: 'read', patientId: document.patientId }]);
  return fetched;
}

/** The registry's rows have followed by the time that it resolves. */
export async function judgeSource(
  gleaner: Gleaner,
  source: OpenSource,
  verdict: Verdict,
  author: Author,
): Promise<void> {
  const { patientId, record } = source;
  if (patientId) {
    const text = verdict.words && textSeen(await readSource(gleaner, source), verdict.textHash);
    await reviewFinding(gleaner, record, { ...verdict, text }, author);
    await refreshPatients(gleaner, [patientId]);
    return;
  }
  const review = checkVerdict(record, verdict, author);
  const { action, key, reference } = review;
  await gleaner.audit({ actor: author.actor, action, detail: `${key} in ${reference}` });
  await saveCertificateReview(gleaner.db, review, summariseCertificate);
}

/** Only the queue forgets it: cards still say that the chart has an unreadable document. */
export async function dismissUnreadable(
  gleaner: Gleaner,
  { patientId, reference, fingerprint }: ChartDocument,
  { actor }: Author,
): Promise<void> {
  await gleaner.audit({ actor, action: 'registry.dismiss', patientId, detail: reference });
  await saveDismissal(gleaner.db, { reference, patient_id: patientId, fingerprint });
  await refreshPatients(gleaner, [patientId]);
}
