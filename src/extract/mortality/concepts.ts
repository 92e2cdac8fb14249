import type { Span } from '../../text/span.ts';
import { shippedLexicon, type Lexicon, type TermNode } from './lexicon.ts';
import type { Morphology, Term } from './term.ts';
import { splitWords, type Word } from './words.ts';

export interface Concept extends Span {
  readonly id: string;
  readonly name: string;
  /** `morphology` and `disorder` are the paper's "morphologic abnormalities or disorders". */
  readonly kind: 'site' | 'morphology' | 'disorder' | 'qualifier';
}

export interface Match<Meaning extends Term = Term> extends Span {
  readonly term: Meaning;
}

/** The lexicon's concepts in a text, in order and never overlapping. */
export function findConcepts(text: string, lexicon: Lexicon = shippedLexicon()): Concept[] {
  const matches = matchTerms(text, { start: 0, end: text.length }, lexicon);
  return matches.flatMap(({ term, start, end }) =>
    'name' in term ? [{ id: term.id, name: term.name, kind: term.kind, start, end }] : [],
  );
}

/** Covers every word of the span, taking the longest term at each place. */
export function matchTerms(text: string, span: Span, lexicon: Lexicon): Match[] {
  const words: Word[] = [];
  for (const { text: typed, start, end } of splitWords(text, span)) {
    for (const word of lexicon.spell(typed)) words.push({ text: word, start, end });
  }
  const hasLowerCase = /[a-z]{3}/.test(text.slice(span.start, span.end));
  const matches: Match[] = [];
  for (let first = 0; first < words.length;) {
    const { term, last } = findLongestTerm(words, first, lexicon.root);
    const { start } = words[first] as Word;
    const { end } = words[last] as Word;
    const isAbbreviation =
      term.kind === 'morphology' &&
      term.ambiguous &&
      hasLowerCase &&
      standsOut(term, text.slice(start, end));
    matches.push({ term: isAbbreviation ? { ...term, ambiguous: false } : term, start, end });
    first = last + 1;
  }
  return matches;
}

/** Among small letters, ALL is a leukaemia. CA can still be calcium or California. */
function standsOut({ general }: Morphology, typed: string): boolean {
  return !general && typed === typed.toUpperCase();
}

const NUMBER: Term = { kind: 'filler' };
const UNKNOWN_WORD: Term = { kind: 'other' };

function findLongestTerm(
  words: readonly Word[],
  first: number,
  root: TermNode,
): { term: Term; last: number } {
  let term = /^\d/.test((words[first] as Word).text) ? NUMBER : UNKNOWN_WORD;
  let last = first;
  let node: TermNode | undefined = root;
  for (let index = first; node && index < words.length; index += 1) {
    node = node.next?.get((words[index] as Word).text);
    if (!node?.term) continue;
    term = node.term;
    last = index;
  }
  return { term, last };
}
