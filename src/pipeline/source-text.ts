import type { ChartDocument } from '../clinical/record.ts';
import { interpret } from '../fhir/chart/index.ts';
import type { FhirClient } from '../fhir/client.ts';
import { failedAs, FhirError } from '../fhir/errors.ts';
import { splitReference } from '../fhir/references.ts';
import { noChanges, saveChanges } from '../store/changes.ts';
import type { Gleaner } from './gleaner.ts';
import { documentText, textHashOf } from './reading/document-text.ts';
import { readDocument } from './reading/read-document.ts';

export interface SourceText {
  /** As the store now holds it. Only its findings' offsets index `text`. */
  readonly document: ChartDocument;
  /** Absent when it cannot be had. */
  readonly text?: string;
  /** The text is not the one that had been read, and its findings are new. */
  readonly hasChanged?: boolean;
  /** Why there is no text, or why a part is missing. Holds no patient text. */
  readonly problem?: string;
  /** The server did not let this reader have it, so stored passages must not be shown either. */
  readonly isRefused?: boolean;
}

/**
 * Fetches a stored document again, with the reader's access. An attachment can change under the
 * same reference; it is then read again, so that old offsets never meet new text.
 */
export async function fetchSourceText(
  gleaner: Gleaner,
  fhir: FhirClient,
  document: ChartDocument,
): Promise<SourceText> {
  try {
    return await fetchAndCompare(gleaner, fhir, document);
  } catch (error) {
    if (!(error instanceof FhirError)) throw error;
    return withoutText(document, error);
  }
}

async function fetchAndCompare(
  gleaner: Gleaner,
  fhir: FhirClient,
  document: ChartDocument,
): Promise<SourceText> {
  const item = interpret(await fhir.read(...splitReference(document.reference)), fhir.baseUrl);
  const source = item?.patientId === document.patientId ? item.document : undefined;
  if (source?.standing !== 'filed' || (source.header.restricted && !document.restricted)) {
    const problem = 'The document has been withdrawn, restricted or moved to another chart.';
    return { document, problem, isRefused: true };
  }
  const { text, failure } = await documentText(source, { reader: gleaner.reader, fhir, ocr: true });
  const textHash = textHashOf(text);
  const isAsRead = !document.findings || textHash === document.textHash;
  if (failure && !(text && isAsRead)) return withoutText(document, failure);
  if (isAsRead) return { document, text, problem: failure?.message };

  const read = await readDocument(gleaner, source, document, { fhir, ocr: true });
  if (read.findings && read.textHash !== textHash) {
    return { document, problem: 'The document is being changed. Open it again in a moment.' };
  }
  const changes = noChanges();
  changes.documents.set(read.reference, read);
  await saveChanges(gleaner.db, changes);
  return { document: read, text, hasChanged: true };
}

function withoutText(document: ChartDocument, failure: Error): SourceText {
  const isRefused = failedAs(failure, 'forbidden', 'unauthorized');
  return { document, problem: failure.message, isRefused };
}

/** The text that a person saw, unless it has changed since or cannot be had. */
export function textSeen({ document, text }: SourceText, textHash: string): string | undefined {
  return document.textHash === textHash ? text : undefined;
}
