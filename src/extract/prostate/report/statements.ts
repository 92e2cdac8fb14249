import type { Matches } from '../../../text/phrases.ts';
import { isPlainStop } from './boundaries.ts';
import { toCue } from './cues.ts';
import { mayBeHeading } from './headings.ts';
import { Hint, Term, Word } from './kinds.ts';
import { findPhrases, LINE_BREAK, meaningOf, STOP } from './meanings.ts';
import type { Draft } from './passage.ts';
import { MAY_END_GROSS } from './sections.ts';
import { Splitter } from './splitter.ts';

export interface Outline {
  readonly statements: readonly Draft[];
  /** Those that open with a heading. */
  readonly headed: readonly Draft[];
}

const TERMS_IN_GROSS = MAY_END_GROSS.terms | Term.anyOperation | Term.otherOrgan;
const HINTS_IN_GROSS =
  MAY_END_GROSS.hints | Hint.anyOfNote | Hint.now | Hint.prior | Hint.unchanged;
/** In phrases. Bounds the search for a stop in a text that has none. */
const LONGEST_SKIP = 64;

/** Passes over the sentences that can neither end a gross description nor name the specimen. */
function skipGross(text: string, matches: Matches, from: number, splitter: Splitter): number {
  const { count, phrases, starts, ends } = matches;
  let { lineStart } = splitter;
  let lastSkipped = from;
  let said = 0;
  for (let match = from + 1; match < count && match - lastSkipped < LONGEST_SKIP; match++) {
    const phrase = phrases[match] as number;
    const start = starts[match] as number;
    if (phrase === LINE_BREAK) {
      lineStart = start + 1;
    } else if (phrase !== STOP) {
      const { terms, words, hints, heading } = meaningOf(phrase);
      if (terms & TERMS_IN_GROSS || hints & HINTS_IN_GROSS) break;
      if (heading && mayBeHeading(text, start, ends[match] as number)) break;
      // A result ends it only as the answer to a label.
      said |= words;
      if (said & Word.colon && said & Word.anyResult) break;
    } else if (isPlainStop(text, start)) {
      splitter.resumeAt(start + 1, lineStart);
      lastSkipped = match;
      said = 0;
    }
  }
  return lastSkipped;
}

/** Statements that hold no cue are left out, and so is most of a gross description. */
export function splitStatements(text: string): Outline {
  const splitter = new Splitter(text);
  const matches = findPhrases(text);
  const { count, phrases, starts, ends } = matches;
  for (let match = 0; match < count; match++) {
    const phrase = phrases[match] as number;
    const start = starts[match] as number;
    if (phrase > LINE_BREAK) {
      const meaning = meaningOf(phrase);
      const end = ends[match] as number;
      if (meaning.heading === undefined) splitter.add(toCue(meaning, start, end));
      else splitter.addHeadingWord(meaning.heading, start, end);
      continue;
    }
    if (phrase === STOP) splitter.addStop(start);
    else splitter.addLineBreak(start);
    if (splitter.restsInGross(start)) match = skipGross(text, matches, match, splitter);
  }
  splitter.close(text.length, text.length);
  return splitter;
}
