// A page's foot and head may fall in the middle of a sentence, or of a word.
import { allMatches, holdsAt, matchAt } from '../../../text/patterns.ts';
import { OPEN_WORDS } from './boundaries.ts';

const PAGE_NUMBER = /page:? {0,2}\d{1,2}(?: {0,2}(?:of|\/) {0,2}\d| {0,8}\r?\n)/gi;
const TRAIL = String.raw`[ \t]{0,8}\r?`;
const FURNITURE_WORD = String.raw`\b(?:page|patient|name|mrn|dob|acc(?:ession)?|printed|report|continued)\b`;
const INSTITUTION = String.raw`\b(?:hospital|laborator(?:y|ies)|cent(?:er|re)|clinic|university|department|pathology)\b`;
const FURNITURE = String.raw`(?:(?=[^\n]{0,60}(?:${FURNITURE_WORD}|${INSTITUTION}))[^\n]{1,100}|[ \t]{0,16}\r?)\n`;
/** Sticky, at the page number's line: the furniture above, back to an unfinished sentence. */
const ABOVE = new RegExp(String.raw`(?<=[a-z,+=-]${TRAIL}(\n(?:${FURNITURE}){0,4}))`, 'iy');
const BELOW = new RegExp(`(?:${FURNITURE}){1,6}`, 'iy');
const GOES_ON = / {0,12}[a-z]{2}/y;
/** After such an end, a sentence goes on in capitals or digits too, but not in a new item or field. */
const LEFT_OPEN = new RegExp(String.raw`(?<=(?:\b(?:${OPEN_WORDS})|\d {0,2}[+=])${TRAIL})\n`, 'iy');
const NO_FRESH_START = / {0,12}(?![a-z\d]{1,2}[.)]|[^\n:]{0,60}:)[a-z\d]/iy;
const RESULT = /gleason|margin|carcinoma|tumou?r|node|vesicle|extension|\bp[TN]/i;
const LONGEST_LEAD = 60;

/** Where the page break around `line` starts, if it interrupts a sentence that goes on at `end`. */
function startOfBreak(text: string, line: number, end: number): number | undefined {
  const goesOn = holdsAt(GOES_ON, text, end);
  const above = (goesOn || holdsAt(NO_FRESH_START, text, end)) && matchAt(ABOVE, text, line)?.[1];
  if (!above) return undefined;
  const start = line - above.length;
  return goesOn || holdsAt(LEFT_OPEN, text, start) ? start : undefined;
}

/** Blanks each page break that interrupts a sentence. */
export function withoutPageBreaks(text: string): string {
  let joined = '';
  for (const page of allMatches(PAGE_NUMBER, text)) {
    const lead = text.slice(Math.max(0, page.index - LONGEST_LEAD), page.index);
    const line = page.index - (lead.length - lead.lastIndexOf('\n') - 1);
    if (!holdsAt(BELOW, text, line)) continue;
    const end = BELOW.lastIndex;
    const start = startOfBreak(text, line, end);
    if (start === undefined || start < joined.length || RESULT.test(text.slice(start, end)))
      continue;
    joined = (joined + text.slice(joined.length, start)).padEnd(end);
  }
  return joined + text.slice(joined.length);
}
