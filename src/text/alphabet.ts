// What the phrase finder knows of each character of Latin-1.
import { isLower, isUpper } from './characters.ts';

/** OCR confuses the characters of each group, as in "extraproslalic" and "rnarqins". */
const ALPHABET = 'ao0 b ce d f gq h ilt1 j k m nu p r s5 vy w x z 2 3 4'.split(' ');
/** Marks that may also be specks on the page, as in "semin:al". */
export const SPECKS = '.,:;';
/** These may stand inside a word without counting. */
const GAPS = `${SPECKS} \r\n'\`~_^/-\u00ad\u00b7`;
const CODES = 0x100;

/** Symbol 0 is for the characters that no word holds. Then come the letters, and then this. */
export const GAP = ALPHABET.length + 1;

/** By character code. */
export function symbolTable(): Uint8Array {
  const symbols = new Uint8Array(CODES);
  [...ALPHABET, GAPS].forEach((group, index) => {
    for (const code of Buffer.from(group + group.toUpperCase(), 'latin1'))
      symbols[code] = index + 1;
  });
  return symbols;
}

/** Where a character stands, given the next. */
export enum Standing {
  insideWord,
  /** Scans lose spaces, so a word ends in the middle of "tumorLYMPH", and beside each digit. */
  endsWord,
  outsideWord,
  mark,
}

/** By two characters' codes, read as one little-endian number. */
export function standingTable(symbols: Uint8Array, marks: readonly string[]): Uint8Array {
  const isOutside = (symbol: number): boolean => symbol === 0 || symbol === GAP;
  const beforeOther = symbols.map((symbol) =>
    isOutside(symbol) ? Standing.outsideWord : Standing.endsWord,
  );
  for (const mark of marks) beforeOther[mark.charCodeAt(0)] = Standing.mark;
  const beforeUpper = beforeOther.map((own, code) => (isUpper(code) ? Standing.insideWord : own));
  const beforeLower = beforeUpper.map((own, code) => (isLower(code) ? Standing.insideWord : own));
  const standings = new Uint8Array(CODES * CODES);
  for (let next = 0; next < CODES; next++) {
    const unlessLower = isUpper(next) ? beforeUpper : beforeOther;
    standings.set(isLower(next) ? beforeLower : unlessLower, next * CODES);
  }
  return standings;
}
