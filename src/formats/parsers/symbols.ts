const CHECKED = '☒';
const UNCHECKED = '☐';

const WINGDINGS = new Map([
  ...[0x78, 0xfd, 0xfe].map((code) => [code, CHECKED] as const),
  ...[0x6f, 0x70, 0x71, 0x72, 0xa8].map((code) => [code, UNCHECKED] as const),
  [0xfc, '✓'],
]);
const SYMBOL = new Map([
  [0xa3, '≤'],
  [0xb1, '±'],
  [0xb3, '≥'],
  [0xb4, '×'],
  [0xbb, '≈'],
]);

/** Word moves the characters of these fonts to U+F000 and up. */
export const SYMBOL_OFFSET = 0xf000;

export function isSymbolFont(font: string): boolean {
  return /^(?:wingdings|symbol)/i.test(font);
}

/** Forms draw their tick boxes, and notes their ≥, with letters in a symbol font. */
export function symbolText(font: string, code: number): string {
  const byte = code & 0xff;
  if (byte === 0x20) return ' ';
  if (/wingdings/i.test(font)) return WINGDINGS.get(byte) ?? '•';
  return SYMBOL.get(byte) ?? (byte < 0x80 ? String.fromCharCode(byte) : '•');
}

/** A form's tick box or radio button, which has a state but no text. */
export function tickBoxText(isTicked: boolean): string {
  return isTicked ? '[x]' : '[ ]';
}
