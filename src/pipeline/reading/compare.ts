import type { ChartDocument, ChartFact, Demographics } from '../../clinical/record.ts';
import { isFiled } from '../../clinical/standing.ts';
import { extractorVersion } from '../../extract/index.ts';
import type { Models } from '../../extract/models.ts';
import { hasRemoteText, type SourceDocument } from '../../fhir/chart/documents.ts';
import { isDocumentReference, type ChartItem } from '../../fhir/chart/index.ts';
import { instantIn } from '../../store/batches.ts';
import type { Changes } from '../../store/changes.ts';

/** What the store holds for an item's reference and patient. */
export interface Known {
  readonly demographics?: Demographics;
  readonly document?: ChartDocument;
  readonly fact?: ChartFact;
}

export interface CompareOptions {
  readonly models: Models;
  /** Also fetch text that can change while its resource does not. */
  readonly recheck?: boolean;
}

/** Adds to `changes` whatever needs no reading, and gives the item's document if it must be read. */
export function compareItem(
  item: ChartItem,
  known: Known,
  changes: Changes,
  options: CompareOptions,
): SourceDocument | undefined {
  const { reference, patientId, demographics, document, fact } = item;
  if (item.isMalformed) {
    if (isDocumentReference(reference))
      noteDocument(malformed(item, known.document), known.document, changes);
    return undefined;
  }
  if (isOlder(item, known)) return undefined;
  if (demographics && !isSame(demographics, known.demographics))
    changes.demographics.set(patientId, demographics);
  if (!isSame(fact, known.fact)) changes.facts.set(reference, fact);
  if (!document || (!known.document && isWithoutText(document))) return undefined;
  if (document.standing === 'filed')
    return needsReading(document, known.document, options) ? document : undefined;
  const { header, standing: state, fingerprint } = document;
  noteDocument({ state, fingerprint, ...header }, known.document, changes);
  return undefined;
}

/** Leaves out a reading that found just what the store holds. */
export function noteDocument(
  document: ChartDocument,
  known: ChartDocument | undefined,
  changes: Changes,
): void {
  if (!known || !isSame(document, known)) changes.documents.set(document.reference, document);
}

/** For a resource that the server has deleted. */
export function noteDeletion(reference: string, known: Known, changes: Changes): void {
  if (known.fact) changes.facts.set(reference, undefined);
  if (!known.document) return;
  const { patientId, date, title, kind, updatedAt, fingerprint } = known.document;
  const withdrawn = { reference, patientId, date, title, kind, updatedAt, fingerprint };
  noteDocument({ ...withdrawn, state: 'withdrawn' }, known.document, changes);
}

/** Whether its deletion would change anything that Gleaner says. */
export function bearsOnRecord(document: ChartDocument): boolean {
  return isFiled(document) && (document.findings !== undefined || document.state !== 'read');
}

function needsReading(
  source: SourceDocument,
  known: ChartDocument | undefined,
  { models, recheck }: CompareOptions,
): boolean {
  if (known?.fingerprint !== source.fingerprint) return true;
  if (known.extractor !== extractorVersion(source.header.kind, models)) return true;
  if (recheck && hasRemoteText(source)) return true;
  if (known.state !== 'unreadable') return known.state !== 'read';
  return recheck === true || (known.problem?.retryAt ?? '9999') <= instantIn(0);
}

/** An old export, or a stale prefetch, must not undo what has been read since. */
function isOlder({ updatedAt, demographics }: ChartItem, known: Known): boolean {
  const stored = demographics ? known.demographics : (known.document ?? known.fact);
  return updatedAt !== undefined && updatedAt < (stored?.updatedAt ?? '');
}

/** A report of coded results alone, such as a blood count. */
function isWithoutText({
  header,
  renditions,
  conclusion,
  results,
  resultTexts,
}: SourceDocument): boolean {
  const parts = renditions.length + results.length + resultTexts.length;
  return header.reference.startsWith('DiagnosticReport/') && parts === 0 && !conclusion;
}

function malformed(
  { reference, patientId }: ChartItem,
  known: ChartDocument | undefined,
): ChartDocument {
  const problem = { code: 'damaged', message: 'The resource is not valid FHIR.', attempts: 1 };
  return { ...known, reference, patientId, state: 'unreadable', fingerprint: 'malformed', problem };
}

function isSame(a: object | undefined, b: object | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
