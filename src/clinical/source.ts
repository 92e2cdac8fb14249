import type { ChartDocument } from './record.ts';

/** Where a value came from. */
export interface Source {
  readonly type: 'document' | 'record' | 'person';
  /** A FHIR reference, or the id of a person's correction. */
  readonly reference: string;
  /** A document's title, or the person. */
  readonly label?: string;
  readonly date?: string;
  readonly extractor?: string;
  readonly textPath?: string;
}

export function documentSource(document: ChartDocument): Source {
  const { reference, title, date, extractor, textPath } = document;
  return { type: 'document', reference, label: title, date, extractor, textPath };
}
