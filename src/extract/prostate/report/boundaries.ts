// Whether a full stop or a line break ends a statement.
import {
  codeAt,
  FULL_STOP,
  isDigit,
  isLower,
  isUpper,
  NEWLINE,
  SPACE,
} from '../../../text/characters.ts';
import { holdsAt, matchAt } from '../../../text/patterns.ts';
import { lastCue, type Cue } from './cues.ts';
import { Term, Word } from './kinds.ts';
import type { Passage } from './passage.ts';

const CAPITAL_O = 79;

/** Before a line break or a capital, but for an O, which may be a 0. */
export function isPlainStop(text: string, at: number): boolean {
  const after = codeAt(text, at + 1);
  const next = after !== NEWLINE && after <= SPACE ? codeAt(text, at + 2) : after;
  return next === NEWLINE || (isUpper(next) && next !== CAPITAL_O);
}

const ABBREVIATION = String.raw`(?<=\b(?:[Aa]pprox|[Mm]ax|min|vs|ca|incl|ed|[ei]|e\.g|i\.e))\.(?= ?[a-z\d])`;
const DECIMAL_POINT = String.raw`(?<=\b\d ?|[ <])\. ?\d{1,3} ?[cemCM][mM]`;
const SPECK_IN_WORD = String.raw`(?<=[a-z])\.[a-z]{2}`;
const NUMBER_SIGN = String.raw`(?<=\bN[oO])\. ?(?:of|OF|examined|involved|positive)\b`;
const NOT_A_STOP = new RegExp(
  [ABBREVIATION, DECIMAL_POINT, SPECK_IN_WORD, NUMBER_SIGN].join('|'),
  'y',
);
const GOES_ON_IN_LOWER_CASE = /\.[ ,]{1,2}[a-z]{3}/y;
const STARTS_IN_CAPITALS = /[^a-zA-Z]{0,12}[A-Z]/y;

/** Where sentences start with capitals, a dot before a small letter is a speck on the page. */
export function endsSentence(text: string, start: number, sentenceStart: number): boolean {
  if (isPlainStop(text, start)) return true;
  if (isDigit(codeAt(text, start + 1)) && isDigit(codeAt(text, start - 1))) return false;
  if (holdsAt(NOT_A_STOP, text, start)) return false;
  return (
    !holdsAt(GOES_ON_IN_LOWER_CASE, text, start) ||
    !holdsAt(STARTS_IN_CAPITALS, text, sentenceStart)
  );
}

const INDENT = String.raw`\n[ \t]{0,12}`;
const LINKING_WORDS = 'of|the|to|at|and|or|is|are|by|for|with|in|into|from|than|within|be|but';
const ADJECTIVES = 'metastatic|focally|surgical|inked|seminal|lymph|extraprostatic';
export const OPEN_WORDS = `${LINKING_WORDS}|${ADJECTIVES}|an|not|all|any|cannot|does|shows?|n?either|(?:to|of|in|into) both|which|contain(?:s|ing)`;
const LEFT_OPEN = String.raw`(?<=(?:\b(?:${OPEN_WORDS})|[,+=(])(?<! ) {0,8}\r?)\n`;
const PICKED_UP = String.raw`${INDENT}(?:(?:${LINKING_WORDS})\b(?! ?:)|[+=:])`;
const DENIAL_GOES_ON = String.raw`(?<=\bno (?:tumou?r|carcinoma) ?\r?)\n(?:seen|identified|present)`;
const LINKED = new RegExp(`${LEFT_OPEN}|${PICKED_UP}|${DENIAL_GOES_ON}`, 'iy');
const LOWER_CASE_START = new RegExp(`${INDENT}(?!y?p ?[TNM])[a-z]`, 'y');
const UPPER_CASE_RUN = new RegExp(String.raw`(?<=[A-Z]{2} {0,8}\r?)${INDENT}[A-Z]{2}`, 'y');
const BLANK_LINE = String.raw`\n[ \t\r]{0,80}\n`;
const LIST_ITEM = String.raw`${INDENT}(?:[-*·[_]|\(?[a-z\d]{1,2}[.)](?!\d))`;
const FRESH_START = new RegExp(`${BLANK_LINE}|${LIST_ITEM}`, 'iy');
const NEXT_LINE = new RegExp(INDENT, 'y');
/** V8 runs an open-ended loop five times as fast as a counted one. It ends with the line. */
const UP_TO_A_MARK = /[^\s:|.][^\n:|\t.]*/y;
const LONGEST_LABEL = 61;
/** Shorter lines were ended by their writer, not by the edge of the page. */
const SHORTEST_FULL_LINE = 58;

function isBeforeLabel(text: string, at: number): boolean {
  let start = at + 1;
  if (codeAt(text, start) <= SPACE && holdsAt(NEXT_LINE, text, at)) start = NEXT_LINE.lastIndex;
  if (!holdsAt(UP_TO_A_MARK, text, start)) return false;
  const mark = codeAt(text, UP_TO_A_MARK.lastIndex);
  return (
    mark !== NEWLINE &&
    mark !== FULL_STOP &&
    mark !== 0 &&
    UP_TO_A_MARK.lastIndex - start <= LONGEST_LABEL
  );
}

/** Whether the line break at `at` only wraps the statement. With no capitals, a small letter says nothing. */
export function isWrap(
  text: string,
  lineStart: number,
  at: number,
  open: Passage,
  usesCapitals: boolean,
): boolean {
  const next = codeAt(text, at + 1);
  if (next === NEWLINE) return false;
  const endsField = open.label !== undefined || lastCue(open.cues).words === Word.comma;
  if (endsField && isBeforeLabel(text, at)) return false;
  const isFull = at - lineStart >= SHORTEST_FULL_LINE;
  const mayBeLower = (usesCapitals || isFull) && (isLower(next) || next <= SPACE);
  const goesOnInLowerCase = mayBeLower && holdsAt(LOWER_CASE_START, text, at);
  const goesOn =
    goesOnInLowerCase || (isFull && holdsAt(UPPER_CASE_RUN, text, at)) || holdsAt(LINKED, text, at);
  if (!goesOn || holdsAt(FRESH_START, text, at)) return false;
  if (endsField || !isBeforeLabel(text, at)) return true;
  // A long label may wrap before its colon.
  return holdsAt(LINKED, text, at) || (goesOnInLowerCase && holdsCapital(text, lineStart, at));
}

const AFTER_BULLET = /(?<= [-·] )[A-Z]/y;
const SHORTEST_OPENING = ' It '.length;
const OPENER = new RegExp(
  String.raw`(?<=[a-z]{2} )(?<!\b(?:${LINKING_WORDS}) )(?:No|None|Neither|Tumou?r|Carcinoma|All|Left|Right|Margins?|Seminal|Lymph|Extraprostatic)[ -][a-z]`,
  'y',
);

const CAPITAL_BEFORE = new RegExp(
  String.raw`(?<=(?:\b[a-z]{2,20}|\d|\)) (?<!\b(?:${LINKING_WORDS}) )((?!Gleason|Grade|Part|Dr)[A-Z][a-z]{1,12} (?:[a-z]{1,12} ){0,3}))[a-z]`,
  'y',
);

function holdsCapital(text: string, from: number, to: number): boolean {
  for (let index = from; index < to; index++) if (isUpper(text.charCodeAt(index))) return true;
  return false;
}

/** Where a sentence began after the last cue, as in "... the ink The apex is clear", or -1. */
export function startOfLostSentence(text: string, { start }: Cue, { cues }: Passage): number {
  const previous = lastCue(cues);
  if (previous.words & Word.anyJoiner || start - previous.end < SHORTEST_OPENING) return -1;
  if (!isLower(text.charCodeAt(start)) || !holdsCapital(text, previous.end, start)) return -1;
  const opening = matchAt(CAPITAL_BEFORE, text, start)?.[1];
  return opening && start - opening.length > previous.end ? start - opening.length : -1;
}

/** A scan loses full stops: "... reaches the ink No vesicle invasion is seen". */
export function opensUnmarkedSentence(text: string, cue: Cue, open: Passage): boolean {
  if (!(open.terms & Term.anyTopic) || !isUpper(text.charCodeAt(cue.start))) return false;
  const previous = lastCue(open.cues);
  const isAmidField = open.label && !(previous.terms & (Term.tumour | Term.anyPlace));
  if (isAmidField || previous.words & Word.involved) return false;
  const assertsSpread = open.terms & Term.extension && open.terms & Term.tumour;
  if (!(open.words & Word.anyVerdict) && !assertsSpread) return false;
  if (cue.terms & Term.anyTopic && holdsAt(AFTER_BULLET, text, cue.start)) return true;
  return holdsAt(OPENER, text, cue.start);
}
