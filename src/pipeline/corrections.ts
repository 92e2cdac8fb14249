import { randomUUID } from 'node:crypto';
import { localDay } from '../clinical/calendar.ts';
import { applyReviews } from '../clinical/corrections.ts';
import { patternsOf } from '../clinical/gleason.ts';
import { gradeGroupOf } from '../extract/prostate/grade/grade-group.ts';
import type { AnyFinding, QuotedFindings } from '../clinical/quotes.ts';
import type { ChartDocument, Correction, PatientRecord, Review } from '../clinical/record.ts';
import { isFiled } from '../clinical/standing.ts';
import type { FindingKey } from '../extract/findings.ts';
import { saveCorrection } from '../store/changes.ts';
import { checkEntry, checkValue, CorrectionError } from './correction-values.ts';
import type { Circumstances, SmokingEntry, Value } from './correction-values.ts';
import type { Gleaner } from './gleaner.ts';
import { listMissedKeys, quoteMissed } from './missed-findings.ts';
import { syncWhileValid, type UserAccess } from './sync/user-access.ts';

const CHANGED = 'The document has changed or cannot be fetched. Open it again to review it.';

/** Someone whom an identity provider has vouched for. */
export interface Author {
  /** As screens and cards show them. */
  readonly name: string;
  /** As the audit trail names them. */
  readonly actor: string;
  /** Writes to the chart when Gleaner has no credentials of its own. */
  readonly access?: UserAccess;
}

export interface Verdict {
  readonly action: Review['action'];
  readonly reference: string;
  readonly key: FindingKey;
  /** Of the text that the person was shown. */
  readonly textHash: string;
  readonly value?: unknown;
  /** For a value that the extractor missed: the words that state it, and the whole text. */
  readonly words?: string;
  readonly text?: string;
}

/**
 * Confirms, corrects or rejects what was read in a document of a stored record; the last verdict
 * stands. The caller has checked that the author may see the document.
 */
export async function reviewFinding(
  gleaner: Gleaner,
  record: PatientRecord,
  verdict: Verdict,
  author: Author,
): Promise<void> {
  const review = checkVerdict(record, verdict, author);
  await store(gleaner, review, author, `${review.key} in ${review.reference}`);
}

/** Gives the review to store, or throws a `CorrectionError`. */
export function checkVerdict(
  record: PatientRecord,
  { action, reference, key, textHash, value: given, words, text }: Verdict,
  author: Author,
): Review {
  const missing = new CorrectionError('not-found', 'The patient has no such finding.');
  const document = record.documents.find((each) => each.reference === reference && isFiled(each));
  if (!document) throw missing;
  // A death that was not read as a cancer death has no code, and a person may give it one.
  const isNewCode = key === 'causeCode' && action === 'correct';
  const fallback = isNewCode ? document.findings?.cancerDeath : undefined;
  const original = findingAsRead(record, document, key) ?? fallback;
  if (!original && !(action === 'correct' && canAdd(record, document, key))) throw missing;
  if (document.textHash !== textHash) throw new CorrectionError('changed', CHANGED);

  const value = action === 'correct' ? checkValue(key, given, circumstances(record)) : undefined;
  if (value !== undefined) checkAgainstPatterns(key, value, asReviewed(record, document));
  const review = { ...signature(record, author), action, reference, key, textHash, value };
  if (original) return { ...review, original };
  if (!words) throw new CorrectionError('invalid', 'Give the words that state the value.');
  if (text === undefined) throw new CorrectionError('changed', CHANGED);
  return { ...review, original: quoteMissed(key, value, words, text), isAdded: true };
}

export function canAdd(record: PatientRecord, document: ChartDocument, key: FindingKey): boolean {
  return listMissedKeys(asReviewed(record, document), document.kind).includes(key);
}

export async function enterHistory(
  gleaner: Gleaner,
  record: PatientRecord,
  entry: SmokingEntry,
  author: Author,
): Promise<void> {
  const findings = checkEntry(entry, circumstances(record));
  const detail = Object.keys(findings).join(', ');
  await store(gleaner, { ...signature(record, author), action: 'enter', findings }, author, detail);
}

/** What stood before the entry counts again, and the chart follows. */
export async function withdrawHistory(
  gleaner: Gleaner,
  standing: PatientRecord,
  entryId: string,
  author: Author,
): Promise<void> {
  const entry = standing.corrections.find(({ id }) => id === entryId);
  if (entry?.action !== 'enter') {
    throw new CorrectionError('not-found', 'The patient has no such entered history.');
  }
  const withdrawn = { author: author.name, at: new Date().toISOString() };
  await store(gleaner, { ...entry, withdrawn }, author, `entry of ${entry.at}`);
}

/**
 * What a verdict on this key is about: its value before any verdict on it, but after those on
 * other keys. Corrected Gleason patterns change the score that there is to confirm.
 */
export function findingAsRead(
  record: PatientRecord,
  document: ChartDocument,
  key: FindingKey,
): AnyFinding | undefined {
  const corrections = record.corrections.filter(
    (each) => each.action === 'enter' || each.key !== key,
  );
  const afterOthers = asReviewed({ ...record, corrections }, document);
  return afterOthers[key] ?? document.findings?.[key] ?? asReviewed(record, document)[key];
}

function asReviewed({ corrections }: PatientRecord, document: ChartDocument): QuotedFindings {
  return applyReviews([document], corrections)[0]?.findings ?? {};
}

function checkAgainstPatterns(key: FindingKey, value: Value, { gleason }: QuotedFindings): void {
  if (!gleason || (key !== 'gleasonScore' && key !== 'gradeGroup')) return;
  const [primary, secondary] = patternsOf(gleason.value);
  const implied = key === 'gradeGroup' ? gradeGroupOf(primary, secondary) : primary + secondary;
  if (value === implied) return;
  throw new CorrectionError(
    'invalid',
    'That does not fit the Gleason patterns. Correct those instead.',
  );
}

function circumstances({ demographics }: PatientRecord): Circumstances {
  return { birthDate: demographics?.birthDate, today: localDay() };
}

function signature(
  { id: patientId, corrections }: PatientRecord,
  { name }: Author,
): Pick<Correction, 'id' | 'patientId' | 'author' | 'at'> {
  // The last verdict must sort last, even when another machine's clock is ahead.
  const time = Math.max(Date.now(), ...corrections.map(({ at }) => Date.parse(at) + 1));
  return { id: randomUUID(), patientId, author: name, at: new Date(time).toISOString() };
}

async function store(
  gleaner: Gleaner,
  correction: Correction,
  { actor, access }: Author,
  detail: string,
): Promise<void> {
  const { db, audit, fhir, queue, tasks, settings } = gleaner;
  const { patientId } = correction;
  const action = 'withdrawn' in correction ? 'withdraw' : correction.action;
  await audit({ actor, action, patientId, detail });
  await saveCorrection(db, correction);
  if (!settings.writeBack || !fhir) return;
  if (access && !fhir.hasOwnCredentials) {
    tasks.run('write back a correction', syncWhileValid(gleaner, access, patientId));
  } else {
    await queue.add([{ type: 'sync', patientId }]);
  }
}
