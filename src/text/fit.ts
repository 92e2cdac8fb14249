// Where a spelling starts, in text that has gaps inside it or that OCR has misread.
import { GAP, SPECKS, type Alphabet } from './alphabet.ts';
import { isDigit, isLower, isUpper, LOWER_CASE_BIT, NEWLINE, SPACE } from './characters.ts';
import type { Scanner } from './scan.ts';
import { FEWEST_INEXACT_LETTERS, FEWEST_SPLIT_LETTERS, type Spelling } from './spellings.ts';

export const NO_FIT = -1;

/** For a spelling that the scan finds to end at `end`: its start, or `NO_FIT`. */
export type Fit = (spelling: Spelling, end: number) => number;

/** A scrap of another word completes nothing: "present seminal" holds no "presents". */
const SHORTEST_FRAGMENT = 4;

export function createFit(alphabet: Alphabet, scanner: Scanner): Fit {
  const { symbols } = alphabet;
  const { codes, edgeAfter } = scanner;
  const isGap = (at: number): boolean => symbols[codes[at] as number] === GAP;
  const isEdge = (at: number): boolean => at === 0 || edgeAfter(at - 1) !== 0;

  /** Whether the gap at `at` may stand inside a spelling. */
  function mayCross(at: number, { words, letters: { length } }: Spelling): boolean {
    const code = codes[at] as number;
    const hasSpace = words.length > length;
    const isExact = length < FEWEST_INEXACT_LETTERS;
    if (code === SPACE) return hasSpace || length >= FEWEST_SPLIT_LETTERS;
    if (!SPECKS.includes(String.fromCharCode(code))) return hasSpace || !isExact;
    return !hasSpace && !isExact && !isGap(at + 1) && codes[at - 1] !== NEWLINE;
  }

  return (spelling, end) => {
    const { words, letters } = spelling;
    const { length } = letters;
    const isExact = length < FEWEST_INEXACT_LETTERS;
    let { startsWord, endsWord } = spelling;
    let start = end;
    let following = 0;
    let crossedLine = false;
    for (let left = length; left > 0;) {
      const code = codes[--start] as number;
      if (symbols[code] === GAP) {
        if (!mayCross(start, spelling)) return NO_FIT;
        crossedLine ||= code === NEWLINE;
        startsWord ||= left < SHORTEST_FRAGMENT;
        endsWord ||= words.length === length && length - left < SHORTEST_FRAGMENT;
        continue;
      }
      // "Invasion: No" above "Tumor size" does not say "no tumor", and nor does "pN0 tumor size".
      if (crossedLine && (isExact || (isLower(code) && isUpper(following)))) return NO_FIT;
      left -= 1;
      const isLiteral = isExact || (isDigit(code) && isGap(start + 1));
      if (isLiteral && (code | LOWER_CASE_BIT) !== letters.charCodeAt(left)) return NO_FIT;
      following = code;
      crossedLine = false;
    }
    return (startsWord && !isEdge(start)) || (endsWord && !isEdge(end)) ? NO_FIT : start;
  };
}
