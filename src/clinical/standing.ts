import { applyReviews } from './corrections.ts';
import type { ChartDocument, ChartFact, PatientRecord } from './record.ts';

const NOTHING: ReadonlySet<string> = new Set();

/**
 * The part of a record that counts: no draft, retracted or replaced document, nothing restricted
 * unless the reader's own access listed it, and every finding as people have reviewed it.
 */
export function standingRecord(
  record: PatientRecord,
  listedForReader: ReadonlySet<string> = NOTHING,
): PatientRecord {
  const replaced = new Set(record.documents.flatMap((document) => document.replaces ?? []));
  const isOpen = (item: { reference: string; restricted?: true }): boolean =>
    !item.restricted || listedForReader.has(item.reference);
  const documents = record.documents.filter(
    (document) => isFiled(document) && !replaced.has(document.reference) && isOpen(document),
  );
  const closed = new Set(
    record.documents.filter((document) => !isOpen(document)).map(({ reference }) => reference),
  );
  const corrections = record.corrections.filter((correction) =>
    correction.action === 'enter' ? !correction.withdrawn : !closed.has(correction.reference),
  );
  return {
    ...record,
    documents: applyReviews(documents, corrections),
    facts: record.facts.filter((fact) => holds(fact) && isOpen(fact)),
    corrections,
  };
}

export function isFiled({ state }: ChartDocument): boolean {
  return state !== 'draft' && state !== 'withdrawn';
}

export function holds({ kind }: ChartFact): boolean {
  return kind !== 'void';
}

export function unreadDocuments(standing: PatientRecord): ChartDocument[] {
  return standing.documents.filter(({ state }) => state !== 'read');
}
