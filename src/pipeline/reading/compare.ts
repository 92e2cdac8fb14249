import type {
  ChartDocument,
  ChartFact,
  Demographics,
  PatientRecord,
} from '../../clinical/record.ts';
import { holds, isFiled } from '../../clinical/standing.ts';
import { extractorVersion } from '../../extract/index.ts';
import type { Models } from '../../extract/models.ts';
import { hasRemoteText, type SourceDocument } from '../../fhir/chart/documents.ts';
import { isDocumentReference, type ChartItem } from '../../fhir/chart/index.ts';
import { instantIn } from '../../store/batches.ts';
import type { Changes } from '../../store/changes.ts';
import { isOutdated } from './outdated.ts';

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
  /** The export on disk that the items come from, which may be of any age. */
  readonly folder?: string;
}

/** Adds to `changes` whatever needs no reading, and gives the item's document if it must be read. */
export function compareItem(
  item: ChartItem,
  known: Known,
  changes: Changes,
  options: CompareOptions,
): SourceDocument | undefined {
  const { reference, patientId, demographics, document } = item;
  const { folder } = options;
  if (item.isMalformed) {
    noteMalformed(item, known, changes, folder);
    return undefined;
  }
  if (isOutdated(item, known, folder)) return undefined;
  if (demographics && !isSame(demographics, known.demographics))
    changes.demographics.set(patientId, demographics);
  const fact = factToKeep(item, known, folder);
  if (fact && !isSame(fact, known.fact)) changes.facts.set(reference, fact);
  if (!document || (!known.document && isWithoutText(document))) return undefined;
  if (document.standing === 'filed')
    return needsReading(document, known.document, options) ? document : undefined;
  const { header, standing: state, fingerprint } = document;
  const withdrawnIn = state === 'withdrawn' ? folder : undefined;
  noteDocument({ state, fingerprint, ...header, withdrawnIn }, known.document, changes);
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
export function noteDeletion(
  { fact, document }: Known,
  changes: Changes,
  withdrawnIn?: string,
): void {
  if (fact && !(fact.kind === 'void' && fact.isFinal)) {
    changes.facts.set(fact.reference, voidFact(fact, true, withdrawnIn));
  }
  if (!document || (document.state === 'withdrawn' && !document.replaces)) return;
  const { reference, patientId, date, title, kind, updatedAt, fingerprint } = document;
  const kept = { reference, patientId, date, title, kind, updatedAt, fingerprint };
  changes.documents.set(reference, { ...kept, state: 'withdrawn', withdrawnIn });
}

/** The stored documents and facts whose deletion would change anything that Gleaner says. */
export function referencesThatBear({
  documents,
  facts,
}: Pick<PatientRecord, 'documents' | 'facts'>): string[] {
  const items = [...documents.filter(bearsOnRecord), ...facts.filter(holds)];
  return [...new Set(items.map(({ reference }) => reference))];
}

export function bearsOnRecord(document: ChartDocument): boolean {
  return isFiled(document) && (document.findings !== undefined || document.state !== 'read');
}

function factToKeep(
  item: ChartItem,
  known: Known,
  folder: string | undefined,
): ChartFact | undefined {
  const { fact } = item;
  if (fact?.kind === 'void') return voidFact(item, fact.isFinal, folder);
  return fact ?? (known.fact && voidFact(item, false));
}

function voidFact(
  { reference, patientId, updatedAt }: Pick<ChartItem, 'reference' | 'patientId' | 'updatedAt'>,
  isFinal: boolean,
  withdrawnIn?: string,
): ChartFact {
  return { kind: 'void', isFinal, reference, patientId, updatedAt, withdrawnIn };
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

/** What an earlier version said stands, unless the readable parts of this one take it back. */
function noteMalformed(
  item: ChartItem,
  known: Known,
  changes: Changes,
  folder: string | undefined,
): void {
  const { reference, harmless } = item;
  if (harmless && isOutdated(item, known, folder)) return;
  if (harmless === 'withdrawn') return noteDeletion(known, changes, folder);
  if (harmless && known.fact && holds(known.fact))
    changes.facts.set(reference, voidFact(item, false));
  if (isDocumentReference(reference)) {
    noteDocument(malformed(item, known.document), known.document, changes);
  }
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
