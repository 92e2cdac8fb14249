// The lexicon, compiled.
import { compilePhrases, type Matches, type PhraseFinder } from '../../../text/phrases.ts';
import { Hint, Term, toKinds, Word, type Kinds } from './kinds.ts';
import { LEXICON, type Heading } from './lexicon.ts';

export interface Meaning extends Kinds {
  readonly heading: Heading | undefined;
}

/** The first two phrases, which never become cues. */
export const STOP = 0;
export const LINE_BREAK = 1;

function toMeaning(kinds: Partial<Kinds>, heading?: Heading): Meaning {
  const { terms, words, hints } = toKinds(kinds);
  return { terms, words, hints, heading };
}

/** By phrase. */
const MEANINGS = [toMeaning({}), toMeaning({})];
let finder: PhraseFinder | undefined;

function compileLexicon(): PhraseFinder {
  const phrases = ['.', '\n'];
  function define<Name extends string>(
    lists: Partial<Record<Name, string>>,
    meaningOfName: (name: Name) => Meaning,
  ): void {
    for (const [name, list] of Object.entries(lists) as [Name, string][]) {
      const meaning = meaningOfName(name);
      for (const phrase of list.split(/\/(?:\n +)?/)) MEANINGS[phrases.push(phrase) - 1] = meaning;
    }
  }
  define(LEXICON.terms, (name) => toMeaning({ terms: Term[name] }));
  define(LEXICON.words, (name) => toMeaning({ words: Word[name] }));
  define(LEXICON.headings, (name) => toMeaning({}, name));
  define(LEXICON.hints, (name) => toMeaning({ hints: Hint[name] }));
  return compilePhrases(phrases);
}

/** The tables are built for the first report, so a run over other notes never pays for them. */
export function findPhrases(text: string): Matches {
  finder ??= compileLexicon();
  return finder(text);
}

export function meaningOf(phrase: number): Meaning {
  return MEANINGS[phrase] as Meaning;
}
