import { words } from '../../../text/patterns.ts';
import type { StatusFact } from '../facts.ts';
import { CIGARS } from './vocabulary.ts';

const SOME_DAYS = words(
  /some ?days?|social(?:ly)?|occasional(?:ly)?|weekends?|rarely|intermittent(?:ly)?|non-?daily|sometimes|not (?:daily|every day)|(?:once|twice|times) (?:a|per|every) (?:week|month)/,
);
const DAILY = words(/every ?day|daily/);

export function frequencyOf(text: string): StatusFact['frequency'] {
  if (SOME_DAYS.test(text)) return 'some-days';
  return DAILY.test(text) ? 'daily' : undefined;
}

export function productOf(text: string): StatusFact['product'] {
  if (CIGARS.test(text)) return /cigaret|cigs?\b/.test(text) ? undefined : 'cigar';
  return /smok|cig|p[ac]*k|ppd/.test(text) ? undefined : 'any';
}
