// Whether a spelling that the scan proposes suits the text, and where it starts.
import { GAP, SPECKS, Standing } from './alphabet.ts';
import { isDigit, isLower, isUpper, LOWER_CASE_BIT, NEWLINE, SPACE } from './characters.ts';
import type { ScanTables } from './scan.ts';
import { FEWEST_INEXACT_LETTERS, type Spelling } from './spellings.ts';

export const NO_FIT = -1;

/** For a spelling that ends at `end`: its start, or `NO_FIT`. */
export type Fit = (word: number, end: number) => number;

const FEWEST_SPLIT_LETTERS = 4;
/** A scrap of another word completes nothing: "present seminal" holds no "presents". */
const SHORTEST_FRAGMENT = 4;

// Each spelling has a record that fills one line of the cache: its shape, and then its characters.
const RECORD_BITS = 4;
const WIDTH = 0xff;
const MAY_NEED_EDGE = 0x100;
const ENDS_WORD = 0x200;
const QUAD = 4;
const LOWER_CASE_BITS = LOWER_CASE_BIT * 0x01010101;

function toRecords(spellings: readonly Spelling[]): Int32Array {
  const records = new Int32Array(spellings.length << RECORD_BITS);
  const bytes = Buffer.from(records.buffer);
  spellings.forEach(({ words, startsWord, endsWord }, word) => {
    const start = startsWord || words.includes(' ') ? MAY_NEED_EDGE : 0;
    records[word << RECORD_BITS] = words.length | start | (endsWord ? ENDS_WORD : 0);
    bytes.write(words, ((word << RECORD_BITS) + 1) * QUAD, 'latin1');
  });
  return records;
}

export function createFit(
  spellings: readonly Spelling[],
  { symbols, standings }: ScanTables,
  codes: Uint8Array,
): Fit {
  const records = toRecords(spellings);
  const view = new DataView(codes.buffer);
  const isGap = (at: number): boolean => symbols[codes[at] as number] === GAP;
  const isEdge = (at: number): boolean =>
    at === 0 || standings[view.getUint16(at - 1, true)] !== Standing.insideWord;

  /** Whether the gap at `at` may stand inside a spelling. */
  function mayCross(at: number, { words, letters: { length } }: Spelling): boolean {
    const code = codes[at] as number;
    const hasSpace = words.length > length;
    const isExact = length < FEWEST_INEXACT_LETTERS;
    if (code === SPACE) return hasSpace || length >= FEWEST_SPLIT_LETTERS;
    if (!SPECKS.includes(String.fromCharCode(code))) return hasSpace || !isExact;
    return !hasSpace && !isExact && !isGap(at + 1) && codes[at - 1] !== NEWLINE;
  }

  function fitDamaged(spelling: Spelling, end: number): number {
    const { words, letters } = spelling;
    const { length } = letters;
    const isExact = length < FEWEST_INEXACT_LETTERS;
    let { startsWord, endsWord } = spelling;
    let start = end;
    let following = 0;
    let crossedLine = false;
    for (let left = length; left > 0;) {
      const code = codes[--start] as number;
      if (isGap(start)) {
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
  }

  /** Nearly every phrase is written as it is spelt, which four characters at a time soon show. */
  function isAsSpelt(start: number, width: number, record: number): boolean {
    for (let done = 0; ; done += QUAD) {
      const written = view.getInt32(start + done, true) | LOWER_CASE_BITS;
      const differing = written ^ (records[++record] as number);
      const beyond = done + QUAD - width;
      if (beyond >= 0) return differing << (beyond << 3) === 0;
      if (differing !== 0) return false;
    }
  }

  return (word, end) => {
    const record = word << RECORD_BITS;
    const shape = records[record] as number;
    if (shape & ENDS_WORD && !isEdge(end)) return NO_FIT;
    const start = end - (shape & WIDTH);
    if (start >= 0 && isAsSpelt(start, shape & WIDTH, record)) {
      if (!(shape & MAY_NEED_EDGE) || isEdge(start)) return start;
    }
    return fitDamaged(spellings[word] as Spelling, end);
  };
}
