import { isUpper } from '../../../text/characters.ts';
import { holdsAt } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import { lastCue } from './cues.ts';
import { Term } from './kinds.ts';
import type { Heading } from './lexicon.ts';
import type { Passage } from './passage.ts';

const HEADING_NOUNS = [
  'description|report|examination|exam|findings?|data|consultation|diagnosis|information',
  String.raw`summary|section|results?|received|final|patholog(?:y|ic|ical)|#? ?\d{1,2}|\([^)\n]{0,30}\)`,
].join('|');
const REST_OF_WORD = String.raw`[a-z]{0,9}(?![a-z])(?: ?\(e?s\))?`;
const REST_OF_HEADING = `${REST_OF_WORD}(?:[ /]{1,3}(?:${HEADING_NOUNS})){0,3} {0,8}`;
const TITLE_END = String.raw`[;*=/\]]|- |[.\-]? ?(?:\r?\n|$)`;
const ENDS_IN_COLON = new RegExp(`${REST_OF_HEADING}:`, 'iy');
const ENDS_AS_TITLE = new RegExp(`${REST_OF_HEADING}(?:${TITLE_END})`, 'iy');
const ENDS_AS_EITHER = new RegExp(`${REST_OF_HEADING}(?::|${TITLE_END})`, 'iy');
const RUNS_INTO_TEXT = /[a-zA-Z]{0,9} {1,8}(?!OF|IS|AND|FOR|WAS|IN)[A-Z\d]/y;
const THEN_FIRST_PART = /[IE]S\.? {0,8}(?:\([A-Z1]\)|[A1][.)] ?[A-Z]{2})/y;
const CAPITALS_AMONG_PROSE = /(?<=[a-z\d.)] {1,8})[A-Z]{7,12} {1,8}(?:\(|[A-Z][a-z]|A [a-z])/y;

const ENDS_LINE = / ?:? {0,8}\r?\n/y;
const FIRST_ON_LINE = /(?<=(?:^|\n)[ \t]{0,40})/y;
/** A rule, a number or two words such as "FINAL SURGICAL" may come first. */
const NEAR_LINE_START = /(?<=(?:^|\n)[^a-z\n]{0,40}(?:[a-z]{1,14}[ /-]{1,3}){0,2})/iy;
export const AFTER_LINKING_WORD =
  /(?<=\b(?:see|the|of|in|on|at|for|to|a|and|no|is|with|this)\s{1,3})/iy;
const AFTER_CAPITALISED_WORD = /(?<=[A-Z][a-z]{1,14} (?:[a-z]{1,14} )?)/y;
const ENDS_A_LABEL = /[a-z]{0,3} (?:specimen|summary|results?|procedure) ?:/iy;

/** "Margin summary:" and "Prostate, radical prostatectomy specimen:" head no section. */
function isInLabel(text: string, { cues, label }: Passage): boolean {
  const last = lastCue(cues);
  if (label || !(last.terms & (Term.anyTopic | Term.anyOperation))) return false;
  return holdsAt(ENDS_A_LABEL, text, last.end);
}

export function isAloneOnLine(text: string, start: number, end: number): boolean {
  return holdsAt(ENDS_LINE, text, end) && holdsAt(FIRST_ON_LINE, text, start);
}

/** A heading has a capital, or else ends its line or a label. */
export function mayBeHeading(text: string, start: number, end: number): boolean {
  if (isUpper(text.charCodeAt(start))) return true;
  return holdsAt(ENDS_AS_EITHER, text, end) && holdsAt(NEAR_LINE_START, text, start);
}

/** Whether a word such as "diagnosis" heads a section here, or is only part of a sentence. */
export function isHeading(
  text: string,
  heading: Heading,
  { start, end }: Span,
  open: Passage,
): boolean {
  if (!mayBeHeading(text, start, end)) return false;
  const isCapitalised = isUpper(text.charCodeAt(start));
  const endsInColon = holdsAt(ENDS_IN_COLON, text, end);
  if (endsInColon && holdsAt(FIRST_ON_LINE, text, start)) return true;
  if (holdsAt(AFTER_LINKING_WORD, text, start) || isInLabel(text, open)) return false;
  if (endsInColon) return true;

  const isPhrase = text.slice(start, end).includes(' ');
  if (!holdsAt(ENDS_AS_TITLE, text, end) || !holdsAt(NEAR_LINE_START, text, start)) {
    if (!isCapitalised) return false;
    if (heading === 'diagnosis' && holdsAt(THEN_FIRST_PART, text, end)) return true;
    // Text that lost its line breaks: "... Final Diagnosis Prostate, ...".
    if (holdsAt(CAPITALS_AMONG_PROSE, text, start)) return heading !== 'specimen';
    return isPhrase && holdsAt(RUNS_INTO_TEXT, text, end);
  }
  if (holdsAt(FIRST_ON_LINE, text, start)) return true;
  // A form's "Malignancy History" must not hide the results below it.
  if (heading === 'history' || heading === 'legend') return isPhrase;
  return isCapitalised || holdsAt(AFTER_CAPITALISED_WORD, text, start);
}
