// Words whose sense depends on what stands beside them.
import { LOWER_CASE_BIT } from '../../../text/characters.ts';
import { has, holdsAt, type Cue } from './cues.ts';

const SMALL_O = 111;
const WITHDRAWING =
  'from|(?:reported|given|recorded|stated|described|entered|out) as|previously|originally|rather than';
const AFTER_WITHDRAWAL = new RegExp(String.raw`(?<=\b(?:${WITHDRAWING})[ "'“]{1,2})`, 'iy');

const AFTER_LENGTH =
  /(?<=(?:(?<![a-z])[cemuµμ]m|microns?|met[er]{2}s?|layers?|cells?|fib[er]{2}s?)[.)\s]{1,4})/iy;
const UPPER_BOUND_OF_SIZE =
  /(?:<|less than) ?[\d.]{1,4} ?(?:%|[cm]m\)? (?:of|focus|area|in (?:length|extent)|linear))/iy;
const TO_A_GAP = /to [\d.]{1,4} ?[cm]m (?:of|from)/iy;
const SCRAP = /[lL]n\b|(?<=\b[a-z]{1,2} )ece|(?<=\b[tT] )[hH]/y;
const AFTER_GLUED_NO = /(?<=\b(?:is|are|was|with)?no|\bN[oO])(?![A-Z][a-z])/y;
const THEN_ZERO = /d?[ _=-]{1,4}0(?![\d.,/]| ?[cm]m)/iy;
const OR_ANOTHER_VERB = /or\s{1,3}(?:involv|reach|extend|touch|invad|abut|infiltrat)/iy;

/** "Changed from negative to positive" says nothing negative. */
export function isWithdrawn(text: string, { role, start }: Cue, before: readonly Cue[]): boolean {
  if (role !== 'verdict' || !(has(before, 'now') || has(before, 'prior'))) return false;
  return holdsAt(AFTER_WITHDRAWAL, text, start);
}

/** "Does not reach or involve the margin" is one clause. */
export function carriesNegation(text: string, { kind, start }: Cue): boolean {
  return kind === 'and' && holdsAt(OR_ANOTHER_VERB, text, start);
}

/** "Less than 1 mm of the margin" and "a <1 mm focus" measure the tumour, not a gap. */
function isSize(text: string, { kind, start }: Cue): boolean {
  return kind === 'near' && holdsAt(UPPER_BOUND_OF_SIZE, text, start);
}

/** OCR makes "ln" of "in", and leaves scraps of words such as "t he" and "pi ece". */
function isMisreadWord(text: string, { kind, start, end }: Cue): boolean {
  const mayBe = kind === 'node' || kind === 'narrative' || kind === 'extension';
  return mayBe && end - start <= 3 && holdsAt(SCRAP, text, start);
}

/** A scan loses the space in "No extraprostatic extension". */
export function followsGluedNo(text: string, { start }: Cue): boolean {
  const isAfterO = start > 1 && (text.charCodeAt(start - 1) | LOWER_CASE_BIT) === SMALL_O;
  return isAfterO && holdsAt(AFTER_GLUED_NO, text, start);
}

/** "Number involved 0". */
export function isCountOfNone(text: string, { kind, end }: Cue): boolean {
  return kind === 'involved' && holdsAt(THEN_ZERO, text, end);
}

/** "1 mm from the margin" and "extends to 1 mm of the margin". */
export function isDistance(text: string, { role, kind, start }: Cue): boolean {
  if (kind === 'from') return holdsAt(AFTER_LENGTH, text, start);
  return role === 'direction' && holdsAt(TO_A_GAP, text, start);
}

export function saysNothing(text: string, cue: Cue): boolean {
  if (cue.kind === 'ignored' || cue.kind === 'from') return true;
  return isMisreadWord(text, cue) || isSize(text, cue);
}
