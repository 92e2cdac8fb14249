export const NEWLINE = 10;
export const SPACE = 32;
export const LOWER_CASE_BIT = 32;

export const isLower = (code: number): boolean => code >= 97 && code <= 122;
export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isUpper = (code: number): boolean => code >= 65 && code <= 90;

/** 0 outside the text, where `charCodeAt` gives NaN and slows its caller. */
export function codeAt(text: string, index: number): number {
  return index >= 0 && index < text.length ? text.charCodeAt(index) : 0;
}
