// What the phrase finder knows of each character of Latin-1.
import { isLetter, isLower, isUpper } from './characters.ts';

/** OCR confuses the characters of each group, as in "extraproslalic" and "rnarqins". */
const LETTERS = 'ao0 b ce d f gq h ilt1 j k m nu p r s5 vy w x z 2 3 4'.split(' ');
/** Marks that may also be specks on the page, as in "semin:al". */
export const SPECKS = '.,:;';
/** These may stand inside a word without counting. */
const GAPS = `${SPECKS} \r\n'\`~_^/-\u00ad\u00b7`;
const CODES = 0x100;

/** Symbol 0 is for the characters that no word holds. Then come the letters, and then this. */
export const GAP = LETTERS.length + 1;
/** The scan has two more, for the characters of either sort that are phrases on their own. */
export const MARK_AS_GAP = GAP + 1;
export const MARK_AS_END = GAP + 2;

/** Set where no word goes on. Scans lose spaces, so one ends in "tumorLYMPH" and beside a digit. */
export const AT_EDGE = 1;
export const SYMBOL_SHIFT = 2;

export interface Alphabet {
  /** By character code. */
  readonly symbols: Uint8Array;
  /** By two characters, read as one little-endian number: the first's symbol, above `AT_EDGE`. */
  readonly pairs: Uint8Array;
}

export function compileAlphabet(marks: readonly string[]): Alphabet {
  const symbols = new Uint8Array(CODES);
  [...LETTERS, GAPS].forEach((group, index) => {
    for (const code of Buffer.from(group + group.toUpperCase(), 'latin1'))
      symbols[code] = index + 1;
  });
  const withMarks = symbols.slice();
  for (const code of Buffer.from(marks.join('')))
    withMarks[code] = symbols[code] === GAP ? MARK_AS_GAP : MARK_AS_END;
  const rowFor = (goesOn: (code: number) => boolean): Uint8Array =>
    withMarks.map((symbol, code) => (symbol << SYMBOL_SHIFT) | (goesOn(code) ? 0 : AT_EDGE));
  const beforeLower = rowFor(isLetter);
  const beforeUpper = rowFor(isUpper);
  const beforeOther = rowFor(() => false);
  const pairs = new Uint8Array(CODES * CODES);
  for (let next = 0; next < CODES; next++) {
    const unlessLower = isUpper(next) ? beforeUpper : beforeOther;
    pairs.set(isLower(next) ? beforeLower : unlessLower, next * CODES);
  }
  return { symbols, pairs };
}
