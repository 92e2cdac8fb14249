export const NEWLINE = 10;
export const SPACE = 32;
export const FULL_STOP = 46;
export const LAST_ASCII = 127;
export const LOWER_CASE_BIT = 32;

export const isLower = (code: number): boolean => code >= 97 && code <= 122;
export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isUpper = (code: number): boolean => code >= 65 && code <= 90;
export const isLetter = (code: number): boolean => isLower(code | LOWER_CASE_BIT);

/** 0 outside the text, where `charCodeAt` gives NaN and slows its caller. */
export function codeAt(text: string, index: number): number {
  return index >= 0 && index < text.length ? text.charCodeAt(index) : 0;
}

const BEYOND_LATIN_1 = /[\u0100-\uffff]/;
let isNarrow: ((text: string) => boolean) | undefined;

/**
 * The same text, in one byte a character if it fits. A piece of a wide text is wide too, and V8
 * compiles each pattern a second time for such strings.
 */
export function narrowed(text: string): string {
  // Loaded here, so that a program that reads no note starts without it.
  isNarrow ??= process.getBuiltinModule('node:v8').isStringOneByteRepresentation;
  if (isNarrow(text) || BEYOND_LATIN_1.test(text)) return text;
  return Buffer.from(text, 'latin1').toString('latin1');
}
