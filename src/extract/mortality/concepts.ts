import type { Span } from '../../text/span.ts';
import type { HomonymTest } from './homonyms.ts';
import { OTHER, shippedLexicon, type Lexicon, type TermNode, type Word } from './lexicon.ts';
import type { Morphology, Term } from './term.ts';
import type { Placed } from './words.ts';

export interface Concept extends Span {
  readonly id: string;
  readonly name: string;
  /** `morphology` and `disorder` are the paper's "morphologic abnormalities or disorders". */
  readonly kind: 'site' | 'morphology' | 'disorder' | 'qualifier';
}

export interface Match<Meaning extends Term = Term> extends Span {
  readonly term: Meaning;
}

export function isKind<Kind extends Term['kind']>(
  match: Match,
  kind: Kind,
): match is Match<Extract<Term, { kind: Kind }>> {
  return match.term.kind === kind;
}

/** The lexicon's concepts in a text, in order and never overlapping. */
export function findConcepts(text: string, lexicon: Lexicon = shippedLexicon()): Concept[] {
  return matchTerms(text, 0, lexicon).flatMap(({ term, start, end }) =>
    'name' in term ? [{ id: term.id, name: term.name, kind: term.kind, start, end }] : [],
  );
}

/** Covers every word of a line that starts at `offset`, taking the longest term at each place. */
export function matchTerms(
  line: string,
  offset: number,
  lexicon: Lexicon,
  isHomonym?: HomonymTest,
): Match[] {
  const words = lexicon.split(line);
  let hasLowerCase: boolean | undefined;
  const matches: Match[] = [];
  for (let first = 0; first < words.length;) {
    const { term: found, last } = findLongestTerm(words, first);
    let term = found;
    const { start } = words[first] as Placed<Word>;
    const { end } = words[last] as Placed<Word>;
    if (term.kind === 'morphology') {
      const typed = line.slice(start, end);
      if (isHomonym?.(typed)) term = OTHER;
      else if (standsOut(term, typed) && (hasLowerCase ??= /[a-z]{3}/.test(line))) {
        term = { ...term, ambiguous: false };
      }
    }
    matches.push({ term, start: offset + start, end: offset + end });
    first = last + 1;
  }
  return matches;
}

/** Among small letters, ALL is a leukaemia. CA can still be calcium or California. */
function standsOut({ ambiguous, general }: Morphology, typed: string): boolean {
  return ambiguous === true && !general && typed === typed.toUpperCase();
}

function findLongestTerm(
  words: readonly Placed<Word>[],
  first: number,
): { term: Term; last: number } {
  const { word } = words[first] as Placed<Word>;
  let { term } = word;
  let last = first;
  let node: TermNode | undefined = word;
  for (let index = first + 1; node?.next && index < words.length; index += 1) {
    node = node.next.get((words[index] as Placed<Word>).word);
    if (!node?.term) continue;
    term = node.term;
    last = index;
  }
  return { term, last };
}
