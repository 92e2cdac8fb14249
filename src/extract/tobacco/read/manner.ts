import { words } from '../../../text/patterns.ts';
import { Gate, type Signed } from '../../../text/signs.ts';
import type { StatusFact } from '../facts.ts';
import { CIGARS } from './vocabulary.ts';

const SOME_DAYS = new Gate(
  words(
    /some ?days?|social(?:ly)?|occasional(?:ly)?|weekends?|rarely|intermittent(?:ly)?|non-?daily|sometimes|not (?:daily|every day)|(?:once|twice|times) (?:a|per|every) (?:week|month)/,
  ),
  'some social occas weekend rare intermit daily every once twice times',
);
const DAILY = new Gate(words(/every ?day|daily/), 'every daily');

export function frequencyOf(piece: Signed): StatusFact['frequency'] {
  if (SOME_DAYS.test(piece)) return 'some-days';
  return DAILY.test(piece) ? 'daily' : undefined;
}

export function productOf(piece: Signed): StatusFact['product'] {
  const { text } = piece;
  if (CIGARS.test(piece)) return /cigaret|cigs?\b/.test(text) ? undefined : 'cigar';
  return /smok|cig|p[ac]*k|ppd/.test(text) ? undefined : 'any';
}
