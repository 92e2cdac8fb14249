import type { Span } from '../../../text/span.ts';
import { generalFrom } from './boilerplate.ts';
import { companyOf, type Company } from './company.ts';
import { toEntries, type Entry } from './entries.ts';
import type { Piece } from './piece.ts';
import { tidy } from './tidy.ts';

/** What is known of a sentence before its clauses are read. */
export interface Sentence {
  readonly whole: Piece;
  readonly company: Company | undefined;
  /** Where it stops speaking of this patient. */
  readonly general: number | undefined;
  readonly entries: readonly Entry[];
}

export function toSentence(note: string, span: Span, awaitsAnswer: boolean): Sentence {
  const whole = tidy(note, span);
  return {
    whole,
    company: companyOf(note, whole),
    general: generalFrom(whole, note),
    entries: toEntries(whole, awaitsAnswer),
  };
}
