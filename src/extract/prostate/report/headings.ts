import { isUpper } from '../../../text/characters.ts';
import { has, holdsAt, type Cue } from './cues.ts';

const HEADING_NOUNS = [
  'description|report|examination|exam|findings?|data|consultation|diagnosis|information',
  String.raw`summary|section|results?|received|final|patholog(?:y|ic|ical)|#? ?\d{1,2}|\([^)\n]{0,30}\)`,
].join('|');
const REST_OF_WORD = String.raw`[a-z]{0,9}(?: ?\(e?s\))?`;
const REST_OF_HEADING = `${REST_OF_WORD}(?:[ /]{1,3}(?:${HEADING_NOUNS})){0,3} {0,8}`;
const TITLE_END = String.raw`[;*=–—/\]]|- |[.\-]? ?(?:\r?\n|$)`;
const ENDS_IN_COLON = new RegExp(`${REST_OF_HEADING}:`, 'iy');
const ENDS_AS_TITLE = new RegExp(`${REST_OF_HEADING}(?:${TITLE_END})`, 'iy');
const RUNS_INTO_TEXT = /[a-zA-Z]{0,9} {1,8}(?!OF|IS|AND|FOR|WAS|IN)[A-Z\d]/y;
const THEN_FIRST_PART = /[IE]S\.? {0,8}(?:\([A-Z1]\)|[A1][.)] ?[A-Z]{2})/y;
const CAPITALS_AMONG_PROSE = /(?<=[a-z\d.)] {1,8})[A-Z]{7,12} {1,8}(?:\(|[A-Z][a-z]|A [a-z])/y;

const FIRST_ON_LINE = /(?<=(?:^|\n)[ \t]{0,40})/y;
/** A rule, a number or two words such as "FINAL SURGICAL" may come first. */
const NEAR_LINE_START = /(?<=(?:^|\n)[^a-z\n]{0,40}(?:[a-z]{1,14}[ /-]{1,3}){0,2})/iy;
const AFTER_LINKING_WORD = /(?<=\b(?:see|the|of|in|on|at|for|to|a|and|no|is|with|this)\s{1,3})/iy;
const AFTER_CAPITALISED_WORD = /(?<=[A-Z][a-z]{1,14} (?:[a-z]{1,14} )?)/y;
const ENDS_A_LABEL = /[a-z]{0,3} (?:specimen|summary|results?|procedure) ?:/iy;

/** "Margin summary:" and "Prostate, radical prostatectomy specimen:" head no section. */
function isInLabel(text: string, before: readonly Cue[]): boolean {
  const last = before.at(-1);
  if (last?.role !== 'topic' && last?.role !== 'operation') return false;
  return !has(before, 'colon') && holdsAt(ENDS_A_LABEL, text, last.end);
}

/** Whether a word such as "diagnosis" heads a section here, or is only part of a sentence. */
export function isHeading(
  text: string,
  { kind, start, end }: Cue,
  before: readonly Cue[],
): boolean {
  const endsInColon = holdsAt(ENDS_IN_COLON, text, end);
  if (endsInColon && holdsAt(FIRST_ON_LINE, text, start)) return true;
  if (holdsAt(AFTER_LINKING_WORD, text, start) || isInLabel(text, before)) return false;
  const isCapitalised = isUpper(text.charCodeAt(start));
  if (endsInColon) return isCapitalised || holdsAt(NEAR_LINE_START, text, start);

  const isPhrase = text.slice(start, end).includes(' ');
  if (!holdsAt(ENDS_AS_TITLE, text, end) || !holdsAt(NEAR_LINE_START, text, start)) {
    if (kind === 'diagnosisHeading' && isCapitalised && holdsAt(THEN_FIRST_PART, text, end))
      return true;
    // Text that lost its line breaks: "... Final Diagnosis Prostate, ...".
    if (isCapitalised && holdsAt(CAPITALS_AMONG_PROSE, text, start))
      return kind !== 'specimenHeading';
    return isCapitalised && isPhrase && holdsAt(RUNS_INTO_TEXT, text, end);
  }
  if (holdsAt(FIRST_ON_LINE, text, start)) return true;
  // A form's "Malignancy History" must not hide the results below it.
  if (kind === 'historyHeading' || kind === 'legendHeading') return isPhrase;
  return isCapitalised || holdsAt(AFTER_CAPITALISED_WORD, text, start);
}
