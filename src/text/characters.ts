// What the phrase finder knows of each character.

export const NEWLINE = 10;
export const SPACE = 32;
export const LOWER_CASE_BIT = 32;

export const isLower = (code: number): boolean => code >= 97 && code <= 122;
export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isUpper = (code: number): boolean => code >= 65 && code <= 90;

/** OCR confuses the characters of each group, as in "extraproslalic" and "rnarqins". */
const ALPHABET = 'ao0 b ce d f gq h ilt1 j k m nu p r s5 vy w x z 2 3 4'.split(' ');
/** Marks that may also be specks on the page, as in "semin:al". */
const SPECKS = '.,:;';
const GAPS = " \r\n'`~_^•/-\u00a0\u00ad\u00b7\u2010\u2011\u2019";

// A character's traits are these bits, below its symbol.
export const LETTER = 1;
export const MARK = 2;
const LOWER = 4;
const UPPER = 8;
const CASES = LOWER | UPPER;
/** Above a letter's own case stand those that go on with its word. */
const CASE_BITS = 2;
/** It may stand inside a word without counting. */
export const GAP = 64;
export const SPECK = 128;
export const SYMBOL_SHIFT = 8;

/** Symbol 0 is for the characters that no word holds. Then come the letters, and then this. */
export const GAP_SYMBOL = ALPHABET.length + 1;

/** By character code. */
export function traitTable(marks: readonly string[]): Uint16Array {
  const traits = new Uint16Array(0x10000);
  const add = (characters: Iterable<string>, trait: number): void => {
    for (const character of characters) {
      const code = character.charCodeAt(0);
      traits[code] = (traits[code] as number) | trait;
    }
  };
  ALPHABET.forEach((group, index) => {
    const letters = group.replace(/\d/g, '');
    add(group + letters.toUpperCase(), ((index + 1) << SYMBOL_SHIFT) | LETTER);
    add(letters, LOWER | (LOWER << CASE_BITS));
    add(letters.toUpperCase(), UPPER | (CASES << CASE_BITS));
  });
  add(GAPS + SPECKS, (GAP_SYMBOL << SYMBOL_SHIFT) | GAP);
  add(SPECKS, SPECK);
  add(marks, MARK);
  return traits;
}

/** 1 at a word's edge, else 0. Scans lose spaces, so "tumorLYMPH" has an edge in it. */
export function edgeBetween(traitsBefore: number, traitsAfter: number): number {
  return (((traitsBefore >> CASE_BITS) & traitsAfter & CASES) - 1) >>> 31;
}
