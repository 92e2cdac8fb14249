// Whether a full stop or a line break ends a statement.
import { has, hasRole, holdsAt, last, type Cue } from './cues.ts';

const PLAIN_STOP = /\.[ \r]?[\nA-NP-Z]/y;
const ABBREVIATION = String.raw`(?<=\b(?:[Aa]pprox|[Mm]ax|min|vs|ca|incl|ed|[ei]|e\.g|i\.e))\.(?= ?[a-z\d])`;
const DECIMAL_POINT = String.raw`(?<=\d)\.\d|(?<=\b\d ?|[ <])\. ?\d{1,3} ?[cemCM][mM]`;
const SPECK_IN_WORD = String.raw`(?<=[a-z])\.[a-z]{2}`;
const NUMBER_SIGN = String.raw`(?<=\bN[oO])\. ?(?:of|OF|examined|involved|positive)\b`;
const NOT_A_STOP = new RegExp(
  [ABBREVIATION, DECIMAL_POINT, SPECK_IN_WORD, NUMBER_SIGN].join('|'),
  'y',
);
const GOES_ON_IN_LOWER_CASE = /\.[ ,]{1,2}[a-z]{3}/y;
const STARTS_IN_CAPITALS = /[^a-zA-Z]{0,12}[A-Z]/y;

/** Where sentences start with capitals, a dot before a small letter is a speck on the page. */
export function endsSentence(text: string, { start }: Cue, sentenceStart: number): boolean {
  if (text[start + 1] === '\n' || holdsAt(PLAIN_STOP, text, start)) return true;
  if (holdsAt(NOT_A_STOP, text, start)) return false;
  return (
    !holdsAt(GOES_ON_IN_LOWER_CASE, text, start) ||
    !holdsAt(STARTS_IN_CAPITALS, text, sentenceStart)
  );
}

const INDENT = String.raw`\n[ \t]{0,12}`;
const LINKING_WORDS = 'of|the|to|at|and|or|is|are|by|for|with|in|into|from|than|within|be|but';
const ADJECTIVES = 'metastatic|focally|surgical|inked|seminal|lymph|extraprostatic';
const OPEN_WORDS = `${LINKING_WORDS}|${ADJECTIVES}|an|not|all|any|cannot|does|shows?|which|contain(?:s|ing)`;
const LEFT_OPEN = String.raw`(?<=(?:\b(?:${OPEN_WORDS})|[,+=(]) {0,8}\r?)\n`;
const PICKED_UP = String.raw`${INDENT}(?:(?:${LINKING_WORDS})\b(?! ?:)|[+=])`;
const LINKED = new RegExp(`${LEFT_OPEN}|${PICKED_UP}`, 'iy');
const LOWER_CASE_START = new RegExp(`${INDENT}(?!y?p ?[TNM])[a-z]`, 'y');
const UPPER_CASE_RUN = new RegExp(String.raw`(?<=[A-Z]{2} {0,8}\r?)${INDENT}[A-Z]{2}`, 'y');
const BLANK_LINE = String.raw`\n[ \t\r]{0,80}\n`;
const LIST_ITEM = String.raw`${INDENT}(?:[-*•–[_]|\(?[a-z\d]{1,2}[.)](?!\d))`;
const FRESH_START = new RegExp(`${BLANK_LINE}|${LIST_ITEM}`, 'iy');
const LABEL = new RegExp(String.raw`${INDENT}[^\s:|.](?=([^\n:|\t.]{0,60}))\1[:|\t]`, 'y');
const CAPITAL = /[A-Z]/;
/** Shorter lines were ended by their writer, not by the edge of the page. */
const SHORTEST_FULL_LINE = 58;

/** The line that a break ends, and the statement so far. */
export interface OpenLine {
  readonly lineStart: number;
  readonly cues: readonly Cue[];
  /** In a report with no capitals, a small letter says nothing. */
  readonly usesCapitals: boolean;
}

/** Whether the line break only wraps a statement that goes on. */
export function isWrap(
  text: string,
  { start }: Cue,
  { lineStart, cues, usesCapitals }: OpenLine,
): boolean {
  const isFull = start - lineStart >= SHORTEST_FULL_LINE;
  const goesOnInLowerCase = (usesCapitals || isFull) && holdsAt(LOWER_CASE_START, text, start);
  const isLinked = (): boolean => holdsAt(LINKED, text, start);
  const goesOn =
    goesOnInLowerCase || (isFull && holdsAt(UPPER_CASE_RUN, text, start)) || isLinked();
  if (!goesOn || holdsAt(FRESH_START, text, start)) return false;
  if (!holdsAt(LABEL, text, start)) return true;
  // A long label may wrap before its colon.
  if (has(cues, 'colon') || last(cues)?.kind === 'comma') return false;
  return isLinked() || (goesOnInLowerCase && CAPITAL.test(text.slice(lineStart, start)));
}

const OPENER = new RegExp(
  String.raw`(?<=[a-z]{2} )(?<!\b(?:${LINKING_WORDS}) )(?:No|Neither|Tumou?r|Carcinoma|All|Left|Right)[ -][a-z]`,
  'y',
);

/** A scan loses full stops: "... reaches the ink No vesicle invasion is seen". */
export function opensUnmarkedSentence(
  text: string,
  { kind, start }: Cue,
  before: readonly Cue[],
): boolean {
  const mayOpen =
    kind === 'negation' ||
    kind === 'tumour' ||
    kind === 'clear' ||
    kind === 'side' ||
    kind === 'all';
  if (!mayOpen || !hasRole(before, 'topic') || !hasRole(before, 'verdict')) return false;
  return !has(before, 'colon') && last(before)?.kind !== 'involved' && holdsAt(OPENER, text, start);
}
