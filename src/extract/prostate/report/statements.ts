import type { Matches } from '../../../text/phrases.ts';
import { isPlainStop } from './boundaries.ts';
import { findPhrases, LINE_BREAK, meaningOf, STOP, toCue, type Cue } from './cues.ts';
import type { Draft, Statement } from './passage.ts';
import { MAY_END_GROSS } from './sections.ts';
import { SIGN } from './signs.ts';
import { Splitter } from './splitter.ts';

/** The cues after the label; all of them where there is none. */
export function answerOf({ cues, label }: Statement): readonly Cue[] {
  return label ? cues.slice(label.length + 1) : cues;
}

const MATTERS_IN_GROSS =
  MAY_END_GROSS | SIGN.heading | SIGN.operation | SIGN.otherOrgan | SIGN.ofNote | SIGN.ofChange;
/** In phrases. Bounds the search for a stop in a text that has none. */
const LONGEST_SKIP = 64;

/** Passes over the sentences that can neither end a gross description nor name the specimen. */
function skipGross(text: string, matches: Matches, from: number, splitter: Splitter): number {
  const { count, phrases, starts } = matches;
  let { lineStart } = splitter;
  let lastSkipped = from;
  for (let match = from + 1; match < count && match - lastSkipped < LONGEST_SKIP; match++) {
    const phrase = phrases[match] as number;
    const start = starts[match] as number;
    if (phrase === LINE_BREAK) {
      lineStart = start + 1;
    } else if (phrase === STOP && isPlainStop(text, start)) {
      splitter.resumeAt(start + 1, lineStart);
      lastSkipped = match;
    } else if (meaningOf(phrase).signs & MATTERS_IN_GROSS) {
      break;
    }
  }
  return lastSkipped;
}

/** Statements that hold no cue are left out, and so is most of a gross description. */
export function splitStatements(text: string): Draft[] {
  const splitter = new Splitter(text);
  const matches = findPhrases(text);
  const { count, phrases, starts, ends } = matches;
  for (let match = 0; match < count; match++) {
    const phrase = phrases[match] as number;
    const start = starts[match] as number;
    if (phrase > LINE_BREAK) {
      splitter.add(toCue(phrase, start, ends[match] as number));
      continue;
    }
    if (phrase === STOP) splitter.addStop(start);
    else splitter.addLineBreak(start);
    if (splitter.restsInGross(start)) match = skipGross(text, matches, match, splitter);
  }
  splitter.close(text.length, text.length);
  return splitter.statements;
}
