// Words whose sense depends on what stands beside them.
import { LOWER_CASE_BIT } from '../../../text/characters.ts';
import { holdsAt } from '../../../text/patterns.ts';
import type { Cue } from './cues.ts';
import { Hint, Term, toKinds, Word } from './kinds.ts';

const SMALL_O = 111;
const WITHDRAWING =
  'from|(?:reported|given|recorded|stated|described|entered|out) as|previously|originally|rather than';
const AFTER_WITHDRAWAL = new RegExp(String.raw`(?<=\b(?:${WITHDRAWING})[ "']{1,2})`, 'iy');

const AFTER_LENGTH =
  /(?<=(?:(?<![a-z])[cemuµ]m|microns?|met[er]{2}s?|layers?|cells?|fib[er]{2}s?)[.)\s]{1,4})/iy;
const UPPER_BOUND_OF_SIZE =
  /(?:<|less than) ?[\d.]{1,4} ?(?:%|[cm]m\)? (?:of|focus|area|in (?:length|extent)|linear))/iy;
const TO_A_GAP = /to [\d.]{1,4} ?[cm]m (?:of|from)/iy;
const SCRAP = /[lL]n\b|(?<=\b[a-z]{1,2} )ece|(?<=\b[tT] )[hH]/y;
const AFTER_GLUED_NO = /(?<=\b(?:is|are|was|with)?no|\bN[oO])(?![A-Z][a-z])/y;
const THEN_ZERO = /d?[ _=-]{1,4}0(?![\d.,/]| ?[cm]m)/iy;
const OR_ANOTHER_VERB = /or\s{1,3}(?:involv|reach|extend|touch|invad|abut|infiltrat)/iy;

/** Words that may mean something else, or nothing, where they stand. */
export const AMBIGUOUS = toKinds({
  terms: Term.node | Term.extension,
  words: Word.towards | Word.from | Word.involved | Word.near,
  hints: Hint.ignored | Hint.narrative,
});

/** "Changed from negative to positive" says nothing negative. */
export function isWithdrawn(text: string, verdict: Cue): boolean {
  return holdsAt(AFTER_WITHDRAWAL, text, verdict.start);
}

/** "Does not reach or involve the margin" is one clause. */
export function carriesNegation(text: string, joiner: Cue): boolean {
  return holdsAt(OR_ANOTHER_VERB, text, joiner.start);
}

/** A scan loses the space in "No extraprostatic extension". */
export function followsGluedNo(text: string, { start }: Cue): boolean {
  const isAfterO = start > 1 && (text.charCodeAt(start - 1) | LOWER_CASE_BIT) === SMALL_O;
  return isAfterO && holdsAt(AFTER_GLUED_NO, text, start);
}

/** "Number involved 0". */
export function isCountOfNone(text: string, { words, end }: Cue): boolean {
  return words === Word.involved && holdsAt(THEN_ZERO, text, end);
}

/** "1 mm from the margin" and "extends to 1 mm of the margin". */
export function isDistance(text: string, { words, start }: Cue): boolean {
  if (words === Word.from) return holdsAt(AFTER_LENGTH, text, start);
  return words === Word.towards && holdsAt(TO_A_GAP, text, start);
}

export function saysNothing(text: string, { terms, words, hints, start, end }: Cue): boolean {
  if (hints === Hint.ignored || words === Word.from) return true;
  // "Less than 1 mm of the margin" and "a <1 mm focus" measure the tumour, not a gap.
  if (words === Word.near) return holdsAt(UPPER_BOUND_OF_SIZE, text, start);
  // OCR makes "ln" of "in", and leaves scraps of words such as "t he" and "pi ece".
  return (terms | hints) !== 0 && end - start <= 3 && holdsAt(SCRAP, text, start);
}
