// Where one checklist field ends and the next begins, in text that lost its line breaks or colons.
import { has, hasRole, holdsAt, last, type Cue, type Kind } from './cues.ts';
import { bears, SIGN } from './signs.ts';

const CAPITAL_AFTER_LOWER_CASE = /(?<=[a-z\d%)] {0,8}(?:[A-Z]{4,12} )?)[A-Z]{5}|[A-Z][a-z]/y;
const AFTER_LEADING_WORD = /(?<=\b(?:no|for|of|the|[Ff]ocal|[Ee]xtensive) {1,2})/y;
const AFTER_CLOSING_WORD = /(?<=\b(?:present|identified|absent) {1,8}(?:surgical )?)/iy;
const CAPITAL_FOLLOWS = / ?[A-Z][a-z]/y;
const UNDER_A_LABEL = /(?<=: {0,8}\r?\n {0,12})/y;
const NEVER_OPENERS: readonly Kind[] = ['gleason', 'gradeGroup', 'ink'];
const MODIFIERS: readonly Kind[] = ['final', 'detail', 'count', 'overall', 'rest'];
const PLAIN_ANSWER = 'no|none|yes|not identified|present|absent|negative|positive';
const ANSWER_AFTER_SEMICOLON = new RegExp(
  String.raw`; {0,3}(?:(?:${PLAIN_ANSWER}) ?(?:[.(\r\n]|$)|\r?\n)`,
  'iy',
);
const ROW_OF_CELLS = /[^\n|]{0,120}\|/y;
const ONLY_A_LIST_MARKER = /^\W{0,80}(?:[a-z\d]{1,2}[.)]|\d{1,2})?\s{0,80}$/i;

function isAnswer(cue: Cue): boolean {
  return bears(cue, SIGN.answer);
}

function isAnswered(text: string, cues: readonly Cue[]): boolean {
  const answer = cues.findLastIndex(isAnswer);
  if (answer < 0) return false;
  const opener = cues[0] as Cue;
  const answersLineAbove =
    isAnswer(opener) && !isCapitalised(text, opener) && holdsAt(UNDER_A_LABEL, text, opener.start);
  return answersLineAbove || hasRole(cues.slice(0, answer), 'topic');
}

/** In "Vesicle Invasion Not identified Margin Status", a capital opens the next field. */
export function opensUnmarkedField(text: string, cue: Cue, before: readonly Cue[]): boolean {
  if ((cue.role !== 'topic' && cue.kind !== 'count') || before.length === 0) return false;
  const { role, kind } = before[before.length - 1] as Cue;
  if (kind === 'at' || (role === 'joiner' && kind !== 'close')) return false;
  // "ABSENT SURGICAL MARGINS" is an answer, and then a label.
  if (cue.kind === 'margin' && before.length === 1 && holdsAt(AFTER_CLOSING_WORD, text, cue.start))
    return true;
  if (NEVER_OPENERS.includes(cue.kind) || !isAnswered(text, before)) return false;
  if (holdsAt(AFTER_CLOSING_WORD, text, cue.start)) return true;
  return (
    holdsAt(CAPITAL_AFTER_LOWER_CASE, text, cue.start) &&
    !holdsAt(AFTER_LEADING_WORD, text, cue.start)
  );
}

function isCapitalised(text: string, { start }: Cue): boolean {
  const initial = text.charAt(start);
  return initial !== initial.toLowerCase();
}

/** On meeting a second colon: the index of the cue at which that colon's label starts, or -1. */
export function startOfSecondLabel(text: string, cues: readonly Cue[]): number {
  const colon = cues.findLastIndex(({ kind }) => kind === 'colon');
  const topic = cues.findLastIndex(({ role }) => role === 'topic');
  // A label names a topic, or is just a site: "Left apex:".
  const site = cues.at(-1)?.role === 'place' ? cues.length - 1 : -1;
  let start = topic > colon ? topic : site;
  while (start > colon + 1) {
    const cue = cues[start - 1] as Cue;
    const listsOrgans = cue.kind === 'and' && cues[start - 2]?.kind === 'prostate';
    const belongs =
      listsOrgans || cue.role === 'place' || cue.role === 'topic' || MODIFIERS.includes(cue.kind);
    if (!belongs || (isCapitalised(text, cues[start] as Cue) && !isCapitalised(text, cue))) break;
    start -= 1;
  }
  return start;
}

/** OCR reads a colon as a semicolon: "Seminal vesicle invasion; No". */
export function isMisreadColon(text: string, cue: Cue, before: readonly Cue[]): boolean {
  if (text[cue.start] !== ';' || hasRole(before, 'joiner')) return false;
  const isBareLabel = before.at(-1)?.kind === 'invasion' && !hasRole(before, 'verdict');
  if (isBareLabel && before[0]?.role === 'topic' && holdsAt(CAPITAL_FOLLOWS, text, cue.end))
    return true;
  const isSentence =
    before[0]?.kind === 'tumour' || has(before, 'clear') || has(before, 'negation');
  return !isSentence && holdsAt(ANSWER_AFTER_SEMICOLON, text, cue.start);
}

/** A tab divides a table's cells, but not when it indents a line or pads a colon. */
export function isIndent(
  text: string,
  tab: Cue,
  before: readonly Cue[],
  statementStart: number,
): boolean {
  // The edge of a scanned page leaves bars at the start of a line.
  if (text[tab.start] === '|')
    return text[tab.start - 1] === '\n' && !holdsAt(ROW_OF_CELLS, text, tab.end);
  if (text[tab.start] !== '\t') return false;
  const last = before.at(-1);
  if (last) return last.kind === 'colon' && last.end === tab.start;
  return ONLY_A_LIST_MARKER.test(text.slice(Math.max(statementStart, tab.start - 8), tab.start));
}

/** "Not involved:" is an answer whose full stop was read as a colon. */
export function endsInSpeck(cues: readonly Cue[]): boolean {
  return last(cues)?.kind === 'colon' && cues[0]?.kind === 'clear' && !hasRole(cues, 'topic');
}
