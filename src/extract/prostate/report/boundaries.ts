// Where one statement ends and the next begins, in prose, checklists and text that lost its lines.
import { has, hasRole, holdsAt, type Cue, type Kind } from './cues.ts';

const ABBREVIATION =
  /(?<=\b(?:[Aa]pprox|[Mm]ax|min|vs|ca|incl|ed|dr|mr|[ei]|e\.g|i\.e))\.(?= ?[a-z\d])/y;
const DECIMAL_POINT = /(?<=\d)\.\d|(?<=\b\d ?)\. ?\d{1,3} ?[cemCM][mM]|(?<=[ <])\.\d{1,3} ?[cm]m/y;
const SPECK_IN_WORD = /(?<=[a-z])\.[a-z]{2}/y;
const NUMBER_SIGN = /(?<=\bN[oO])\. ?(?:of|OF|examined|involved|positive)\b/y;
const NOT_A_STOP = new RegExp(
  [ABBREVIATION, DECIMAL_POINT, SPECK_IN_WORD, NUMBER_SIGN].map(({ source }) => source).join('|'),
  'y',
);

const GOES_ON_IN_LOWER_CASE = /\.[ ,]{1,2}[a-z]{3}/y;
const STARTS_IN_CAPITALS = /[^a-zA-Z]{0,12}[A-Z]/y;

/** Where sentences start with capitals, a dot before a small letter is a speck on the page. */
export function endsSentence(text: string, stop: Cue, sentenceStart: number): boolean {
  if (holdsAt(NOT_A_STOP, text, stop.start)) return false;
  return (
    !holdsAt(GOES_ON_IN_LOWER_CASE, text, stop.start) ||
    !holdsAt(STARTS_IN_CAPITALS, text, sentenceStart)
  );
}

const LINKING_WORDS = 'of|the|to|at|and|or|is|are|by|for|with|in|into|from|than|within|be|but';
const OPEN_WORDS = `${LINKING_WORDS}|an|not|all|any|cannot|does|shows?`;
const LEFT_OPEN = new RegExp(String.raw`(?<=(?:\b(?:${OPEN_WORDS})|[,+=(]) {0,3}\r?)\n`, 'iy');
const PICKS_UP = new RegExp(String.raw`\n {0,12}(?:(?:${LINKING_WORDS})\b(?! ?:)|[+=])`, 'iy');
const LOWER_CASE_START = /\n {0,12}[a-z]/y;
const LIST_ITEM = /\n[ \t]{0,12}(?:[-*•–[]|\(?[a-z\d]{1,2}[.)](?!\d))/iy;
const LABEL = /\n[^\n:|\t.]{1,60}[:|\t]/y;
const BLANK_LINE = /\n[ \t\r]{0,80}\n/y;
const STAGE_CODE = /\n {0,12}y?p ?[TNM]/y;
const CAPITALS_ON_BOTH_SIDES = /(?<=[A-Z]{2} {0,3}\r?)\n {0,12}[A-Z]{2}/y;
/** Shorter lines were ended by their writer, not by the edge of the page. */
const SHORTEST_FULL_LINE = 62;

/** Whether the line break only wraps a statement that goes on. */
export function isWrap(
  text: string,
  { start }: Cue,
  lineStart: number,
  cues: readonly Cue[],
): boolean {
  if (holdsAt(BLANK_LINE, text, start) || holdsAt(LIST_ITEM, text, start)) return false;
  const isLinked = holdsAt(LEFT_OPEN, text, start) || holdsAt(PICKS_UP, text, start);
  const goesOnInLowerCase =
    holdsAt(LOWER_CASE_START, text, start) && !holdsAt(STAGE_CODE, text, start);
  if (holdsAt(LABEL, text, start)) {
    return (
      !has(cues, 'colon') &&
      cues.at(-1)?.kind !== 'comma' &&
      (isLinked || (goesOnInLowerCase && /[A-Z]/.test(text.slice(lineStart, start))))
    );
  }
  if (isLinked || goesOnInLowerCase) return true;
  return start - lineStart >= SHORTEST_FULL_LINE && holdsAt(CAPITALS_ON_BOTH_SIDES, text, start);
}

const ANSWER_AFTER_SEMICOLON =
  /; {0,3}(?:(?:no|none|yes|not identified|present|absent|negative|positive) ?(?:[.(\r\n]|$)|\r?\n)/iy;

/** OCR reads a colon as a semicolon: "Seminal vesicle invasion; No". */
export function isMisreadColon(text: string, cue: Cue, before: readonly Cue[]): boolean {
  if (cue.kind !== 'but' || has(before, 'colon') || before[0]?.kind === 'tumour') return false;
  return (
    before.length < 8 &&
    !hasRole(before, 'joiner') &&
    holdsAt(ANSWER_AFTER_SEMICOLON, text, cue.start) &&
    !has(before, 'clear') &&
    !has(before, 'negation')
  );
}

const CAPITAL_AFTER_LOWER_CASE = /(?<=[a-z\d%)] {0,8}(?:[A-Z]{4,12} )?)[A-Z]{5}|[A-Z][a-z]/y;
const AFTER_LEADING_WORD = /(?<=\b(?:no|for|of|the|[Ff]ocal|[Ee]xtensive) )/y;
const MODIFIERS: ReadonlySet<Kind> = new Set(['final', 'detail', 'count', 'overall', 'rest']);

/** In "Vesicle Invasion Not identified Margin Status", a capital opens the next field. */
export function opensUnmarkedField(text: string, cue: Cue, before: readonly Cue[]): boolean {
  if (cue.role !== 'topic' && cue.kind !== 'count') return false;
  const previous = before[before.length - 1];
  if (!previous || previous.kind === 'at' || previous.kind === 'colon') return false;
  if (previous.role === 'joiner' && previous.kind !== 'close') return false;
  if (cue.kind === 'gleason' || cue.kind === 'gradeGroup' || cue.kind === 'ink') return false;
  const topic = before.findIndex(({ role }) => role === 'topic');
  const isAnswered = topic >= 0 && before.findLastIndex(isAnswer) > topic;
  return (
    isAnswered &&
    holdsAt(CAPITAL_AFTER_LOWER_CASE, text, cue.start) &&
    !holdsAt(AFTER_LEADING_WORD, text, cue.start)
  );
}

function isAnswer({ role, kind }: Cue): boolean {
  return role === 'verdict' || kind === 'plus' || kind === 'tCode';
}

/** On meeting a second colon: the index of the cue at which that colon's label starts, or -1. */
export function startOfSecondLabel(cues: readonly Cue[]): number {
  const colon = cues.findLastIndex(({ kind }) => kind === 'colon');
  let start = -1;
  for (let index = cues.length - 1; colon >= 0 && index > colon; index--) {
    const { role, kind } = cues[index] as Cue;
    if (start >= 0 && role !== 'place' && role !== 'topic' && !MODIFIERS.has(kind)) break;
    if (start >= 0 || role === 'topic') start = index;
  }
  return start;
}
