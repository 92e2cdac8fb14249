import { codeAt, isDigit, isLetter, SPACE } from '../../../text/characters.ts';
import type { Span } from '../../../text/span.ts';

const LONGEST_QUOTE = 240;
const LONGEST_CLUTTER = 200;
const CLOSING_BRACKET = 41;
const TRAILING_CLUTTER = new Uint8Array(0x100);
for (const code of Buffer.from(' \t\r\n,;:-(')) TRAILING_CLUTTER[code] = 1;

function isLetterOrDigit(code: number): boolean {
  return isLetter(code) || isDigit(code);
}

/** Past stray marks, and a list marker such as "B)" or "(12)". */
function startOfWords(text: string, from: number): number {
  const limit = Math.min(text.length, from + LONGEST_CLUTTER);
  let start = from;
  while (start < limit && !isLetterOrDigit(text.charCodeAt(start))) start++;
  const bracket = start + (isLetterOrDigit(codeAt(text, start + 1)) ? 2 : 1);
  if (codeAt(text, bracket) !== CLOSING_BRACKET) return start;
  return bracket + (codeAt(text, bracket + 1) === SPACE ? 2 : 1);
}

/** The words worth quoting around `focus`: no list marker, no stray marks, never a whole page. */
export function quote(text: string, { start, end }: Span, focus: number = end): Span {
  const isLong = end - start > LONGEST_QUOTE && focus < end;
  const from = isLong ? Math.max(start, focus - LONGEST_QUOTE / 2) : start;
  const tidyStart = Math.min(startOfWords(text, from), Math.max(from, focus), end - 1);
  let tidyEnd = Math.min(end, tidyStart + LONGEST_QUOTE);
  while (tidyEnd > tidyStart + 1 && TRAILING_CLUTTER[text.charCodeAt(tidyEnd - 1)]) tidyEnd--;
  return { start: tidyStart, end: tidyEnd };
}

const ODD_SPACE = /\s\s|[^\S ]/;

/** The words of a span with single spaces, wherever it wraps. */
export function wordsIn(text: string, { start, end }: Span): string {
  const words = text.slice(start, end).trim();
  return ODD_SPACE.test(words) ? words.replace(/\s+/g, ' ') : words;
}
