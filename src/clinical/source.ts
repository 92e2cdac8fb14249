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
}

export function documentSource({ reference, title, date, extractor }: ChartDocument): Source {
  return { type: 'document', reference, label: title, date, extractor };
}
