// Where one checklist field ends and the next begins, in text that lost its line breaks or colons.
import { isUpper } from '../../../text/characters.ts';
import { holdsAt } from '../../../text/patterns.ts';
import { cueAt, isOf, lastCue, seek, type Cue } from './cues.ts';
import { ANY_TOPIC, Hint, Term, toKinds, Word } from './kinds.ts';
import type { Passage } from './passage.ts';

const CAPITAL_AFTER_LOWER_CASE = /(?<=[a-z\d%)] {0,8}(?:[A-Z]{4,12} )?)[A-Z]{5}|[A-Z][a-z]/y;
const AFTER_LEADING_WORD = /(?<=\b(?:no|for|of|the|[Ff]ocal|[Ee]xtensive) {1,2})/y;
const AFTER_CLOSING_WORD = /(?<=\b(?:present|identified|absent) {1,8}(?:surgical )?)/iy;
const CAPITAL_FOLLOWS = / ?[A-Z][a-z]/y;
const UNDER_A_LABEL = /(?<=: {0,8}\r?\n {0,12})/y;
const NEVER_OPENERS = Term.gleason | Term.gradeGroup | Term.ink;
const LEADS_ON = Word.anyPlacing | (Word.anyJoiner & ~Word.close);
const TOPIC_OR_COLON = toKinds({ terms: Term.anyTopic, words: Word.colon });
const OF_A_LABEL = toKinds({
  terms: Term.anyPlace | Term.anyTopic,
  words: Word.final | Word.detail | Word.count | Word.overall | Word.rest,
});
const PLAIN_ANSWER = 'no|none|yes|not identified|present|absent|negative|positive';
const ANSWER_AFTER_SEMICOLON = new RegExp(
  String.raw`; {0,3}(?:(?:${PLAIN_ANSWER}) ?(?:[.(\r\n]|$)|\r?\n)`,
  'iy',
);
const ROW_OF_CELLS = /[^\n|]{0,120}\|/y;
const ONLY_A_LIST_MARKER = /^\W{0,80}(?:[a-z\d]{1,2}[.)]|\d{1,2})?\s{0,80}$/i;

export const ANSWER = toKinds({ words: Word.anyVerdict, hints: Hint.plus | Hint.tCode });

function isAnswered(text: string, { cues, first }: Passage): boolean {
  const topic = seek(cues, ANY_TOPIC, 0);
  if (topic >= 0 && seek(cues, ANSWER, topic) >= 0) return true;
  return (
    isOf(first, ANSWER) && !isCapitalised(text, first) && holdsAt(UNDER_A_LABEL, text, first.start)
  );
}

/** In "Vesicle Invasion Not identified Margin Status", a capital opens the next field. */
export function opensUnmarkedField(text: string, cue: Cue, open: Passage): boolean {
  if (!(cue.terms & Term.anyTopic || cue.words & Word.count)) return false;
  if (lastCue(open.cues).words & LEADS_ON) return false;
  // "ABSENT SURGICAL MARGINS" is an answer, and then a label.
  const followsLoneWord = cue.terms & Term.margin && open.cues.length === 1;
  if (followsLoneWord && holdsAt(AFTER_CLOSING_WORD, text, cue.start)) return true;
  if (cue.terms & NEVER_OPENERS || !isAnswered(text, open)) return false;
  if (holdsAt(AFTER_CLOSING_WORD, text, cue.start)) return true;
  return (
    holdsAt(CAPITAL_AFTER_LOWER_CASE, text, cue.start) &&
    !holdsAt(AFTER_LEADING_WORD, text, cue.start)
  );
}

function isCapitalised(text: string, { start }: Cue): boolean {
  return isUpper(text.charCodeAt(start));
}

/** On meeting a second colon: the index of the cue at which that colon's label starts, or -1. */
export function startOfSecondLabel(text: string, { cues }: Passage): number {
  let start = cues.length - 1;
  while (!isOf(cueAt(cues, start), TOPIC_OR_COLON)) start--;
  if (cueAt(cues, start).words & Word.colon) {
    // A label names a topic, or is just a site: "Left apex:".
    if (!(lastCue(cues).terms & Term.anyPlace)) return -1;
    start = cues.length - 1;
  }
  for (; ; start--) {
    const cue = cueAt(cues, start - 1);
    const listsOrgans = cue.words & Word.and && cueAt(cues, start - 2).terms & Term.prostate;
    if (!listsOrgans && !isOf(cue, OF_A_LABEL)) return start;
    if (isCapitalised(text, cueAt(cues, start)) && !isCapitalised(text, cue)) return start;
  }
}

/** OCR reads a colon as a semicolon: "Seminal vesicle invasion; No". */
export function isMisreadColon(text: string, cue: Cue, { cues, first, words }: Passage): boolean {
  if (text[cue.start] !== ';' || words & Word.anyJoiner) return false;
  const isBareLabel = lastCue(cues).terms & Term.invasion && !(words & Word.anyVerdict);
  if (isBareLabel && first.terms & Term.anyTopic && holdsAt(CAPITAL_FOLLOWS, text, cue.end))
    return true;
  const isSentence = first.terms & Term.tumour || words & Word.anyDenial;
  return !isSentence && holdsAt(ANSWER_AFTER_SEMICOLON, text, cue.start);
}

/** A tab divides a table's cells, but not when it indents a line or pads a colon. */
export function isIndent(text: string, tab: Cue, { cues, start }: Passage): boolean {
  // The edge of a scanned page leaves bars at the start of a line.
  if (text[tab.start] === '|')
    return text[tab.start - 1] === '\n' && !holdsAt(ROW_OF_CELLS, text, tab.end);
  if (text[tab.start] !== '\t') return false;
  const last = cues.at(-1);
  if (last) return last.words === Word.colon && last.end === tab.start;
  return ONLY_A_LIST_MARKER.test(text.slice(Math.max(start, tab.start - 8), tab.start));
}

/** "Not involved:" is an answer whose full stop was read as a colon. */
export function endsInSpeck({ cues, first, terms }: Passage): boolean {
  return (
    first.words === Word.clear && !(terms & Term.anyTopic) && lastCue(cues).words === Word.colon
  );
}
