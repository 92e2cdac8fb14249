// What the phrase finder knows of each character of Latin-1.
import { isLower, isUpper } from './characters.ts';

/** OCR confuses the characters of each group, as in "extraproslalic" and "rnarqins". */
const LETTERS = 'ao0 b ce d f gq h ilt1 j k m nu p r s5 vy w x z 2 3 4'.split(' ');
/** Marks that may also be specks on the page, as in "semin:al". */
export const SPECKS = '.,:;';
/** These may stand inside a word without counting. */
const GAPS = `${SPECKS} \r\n'\`~_^/-\u00ad\u00b7`;
const CODES = 0x100;

/** Symbol 0 is for the characters that no word holds. Then come the letters, and then this. */
export const GAP = LETTERS.length + 1;

/** Where a character stands, given the next. */
export enum Standing {
  insideWord,
  /** Scans lose spaces, so a word ends in the middle of "tumorLYMPH", and beside each digit. */
  endsWord,
  outsideWord,
  mark,
}

export const STANDING_BITS = 2;
export const STANDING = (1 << STANDING_BITS) - 1;

export interface Alphabet {
  /** By character code. */
  readonly symbols: Uint8Array;
  /** By two characters, read as one little-endian number: the first's symbol, above its standing. */
  readonly pairs: Uint8Array;
}

export function compileAlphabet(marks: readonly string[]): Alphabet {
  const symbols = new Uint8Array(CODES);
  [...LETTERS, GAPS].forEach((group, index) => {
    for (const code of Buffer.from(group + group.toUpperCase(), 'latin1'))
      symbols[code] = index + 1;
  });
  const rowFor = (goesOn: (code: number) => boolean): Uint8Array =>
    symbols.map((symbol, code) => {
      let standing = goesOn(code) ? Standing.insideWord : Standing.endsWord;
      if (symbol === 0 || symbol === GAP) standing = Standing.outsideWord;
      if (marks.includes(String.fromCharCode(code))) standing = Standing.mark;
      return (symbol << STANDING_BITS) | standing;
    });
  const beforeLower = rowFor((code) => isLower(code) || isUpper(code));
  const beforeUpper = rowFor(isUpper);
  const beforeOther = rowFor(() => false);
  const pairs = new Uint8Array(CODES * CODES);
  for (let next = 0; next < CODES; next++) {
    const unlessLower = isUpper(next) ? beforeUpper : beforeOther;
    pairs.set(isLower(next) ? beforeLower : unlessLower, next * CODES);
  }
  return { symbols, pairs };
}
