import type { MortalityFindings } from './mortality/findings.ts';
import type { ProstateFindings } from './prostate/findings.ts';
import type { TobaccoFindings } from './tobacco/findings.ts';

export const DOCUMENT_KINDS = ['pathology', 'note', 'death-certificate'] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

export interface SourceText {
  readonly text: string;
  /** The document's clinical date, "YYYY-MM-DD". "Ten years ago" counts back from it. */
  readonly date?: string;
  /** When absent, the text itself shows whether it is a prostate pathology report. */
  readonly kind?: DocumentKind;
}

/** A key is absent when the document does not say. */
export type Findings = ProstateFindings & TobaccoFindings & MortalityFindings;
export type FindingKey = keyof Findings;
