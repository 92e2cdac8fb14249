import type { Span } from '../../text/span.ts';
import { shippedLexicon, type Lexicon } from './lexicon.ts';

export interface Concept extends Span {
  readonly id: string;
  readonly name: string;
  /** `morphology` and `disorder` are the paper's "morphologic abnormalities or disorders". */
  readonly kind: 'site' | 'morphology' | 'disorder' | 'qualifier';
}

/** The lexicon's concepts in a text, in order and never overlapping. */
export function findConcepts(text: string, lexicon: Lexicon = shippedLexicon()): Concept[] {
  return [...text.matchAll(/[a-z]+/gi)].flatMap(({ index, 0: word }) => {
    const term = lexicon.terms.get(word.toLowerCase());
    return term ? [{ ...term, start: index, end: index + word.length }] : [];
  });
}
