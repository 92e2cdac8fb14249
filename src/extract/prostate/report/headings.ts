import { holdsAt, type Cue } from './cues.ts';

const HEADING_NOUNS = [
  'description|report|examination|exam|findings?|data|consultation|diagnosis|information',
  String.raw`summary|section|results?|received|final|pathology|#? ?\d{1,2}|\([^)\n]{0,30}\)`,
].join('|');
const REST_OF_HEADING = String.raw`[a-z]{0,9}(?: ?\(e?s\))?(?:[ /]{1,3}(?:${HEADING_NOUNS})){0,3} {0,8}`;
const ENDS_IN_COLON = new RegExp(`${REST_OF_HEADING}:`, 'iy');
const ENDS_AS_TITLE = new RegExp(
  String.raw`${REST_OF_HEADING}(?:[;*=–—/\]]|- |[.\-]? ?(?:\r?\n|$))`,
  'iy',
);
/** A rule, a number or two words such as "FINAL SURGICAL" may come first. */
const STARTS_LINE = /(?<=(?:^|\n)[^a-z\n]{0,40}(?:[a-z]{1,14}[ /-]{1,3}){0,2})/iy;
const AFTER_LINKING_WORD = /(?<=\b(?:see|the|of|in|on|at|for|to|a|and|no|is|with|this)\s{1,3})/iy;
const CAPITAL = /[A-Z]/y;
const FIRST_ON_LINE = /(?<=(?:^|\n)[ \t]{0,40})/y;
const RUNS_INTO_TEXT = /[a-zA-Z]{0,9} {1,8}(?!OF|IS|AND|FOR|WAS|IN)[A-Z\d]/y;

/** Whether a word such as "diagnosis" heads a section here, or is only part of a sentence. */
export function isHeading(text: string, { kind, start, end }: Cue): boolean {
  const isCapitalised = holdsAt(CAPITAL, text, start);
  if (holdsAt(ENDS_IN_COLON, text, end)) {
    if (holdsAt(FIRST_ON_LINE, text, start)) return true;
    if (holdsAt(AFTER_LINKING_WORD, text, start)) return false;
    return isCapitalised || holdsAt(STARTS_LINE, text, start);
  }
  if (holdsAt(AFTER_LINKING_WORD, text, start)) return false;
  if (holdsAt(ENDS_AS_TITLE, text, end) && holdsAt(STARTS_LINE, text, start)) {
    if (holdsAt(FIRST_ON_LINE, text, start)) return true;
    // A form's "Malignancy History" must not hide the results below it.
    if (kind === 'historyHeading' || kind === 'legendHeading')
      return text.slice(start, end).includes(' ');
    return isCapitalised || followsCapital(text, start);
  }
  // Text that lost its line breaks: "... Final Diagnosis Prostate, ...".
  return (
    isCapitalised && text.slice(start, end).includes(' ') && holdsAt(RUNS_INTO_TEXT, text, end)
  );
}

const AFTER_CAPITALISED_WORD = /(?<=[A-Z][a-z]{1,14} (?:[a-z]{1,14} )?)/y;

function followsCapital(text: string, index: number): boolean {
  return holdsAt(AFTER_CAPITALISED_WORD, text, index);
}
