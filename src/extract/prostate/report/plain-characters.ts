// A report in Latin-1, which V8 keeps in half the memory and searches faster.

// Control codes stand in for the signs of a form.
export const TICK = '\x81';
export const TICKED_BOX = '\x82';
export const EMPTY_BOX = '\x83';
export const ARROW = '\x84';
const OTHER = '¿';

/** Each stand-in, and the characters that it stands for. */
const STAND_INS = {
  ' ': '\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000',
  '\n': '\u2028\u2029',
  // Like a soft hyphen, these have no width and part no word.
  '\u00ad': '\u200b\u200c\u200d\u2060\ufeff',
  '-': '\u2010\u2011\u2012–—\u2212',
  '·': '•',
  "'": '‘’',
  '"': '“”',
  '+': '＋',
  '=': '＝',
  ':': '：',
  '>': '≥',
  '/': '⁄∕',
  '(': '（',
  ')': '）',
  // Greek and Cyrillic keyboards write "pT3a" in their own letters.
  a: 'αа',
  c: 'с',
  p: 'р',
  x: 'х',
  M: 'МΜ',
  N: 'Ν',
  T: 'ТΤ',
  X: 'ХΧ',
  µ: 'μ',
  [TICK]: '✓✔',
  [TICKED_BOX]: '☒☑■',
  [EMPTY_BOX]: '☐□',
  [ARROW]: '→',
};
const STAND_IN_FOR = new Map(
  Object.entries(STAND_INS).flatMap(([plain, odd]) => odd.split('').map((one) => [one, plain])),
);
const ODD_IN_LATIN_1: readonly (readonly [string, string])[] = [
  ['\f', '\n'],
  ['\u00a0', ' '],
  ...[TICK, TICKED_BOX, EMPTY_BOX, ARROW].map((code) => [code, OTHER] as const),
];
const BEYOND_LATIN_1 = /[\u0100-\uffff]/g;
const LONE_RETURN = /\r(?!\n)/g;

function inLatin1(text: string): string {
  let bytes: Buffer | undefined;
  while (BEYOND_LATIN_1.test(text)) {
    const at = BEYOND_LATIN_1.lastIndex - 1;
    bytes ??= Buffer.from(text, 'latin1');
    bytes[at] = (STAND_IN_FOR.get(text.charAt(at)) ?? OTHER).charCodeAt(0);
  }
  return bytes ? bytes.toString('latin1') : text;
}

/** Seeking one character at a time is several times faster than one pattern for them all. */
export function withPlainCharacters(source: string): string {
  let text = source.includes('\r') ? source.replace(LONE_RETURN, '\n') : source;
  ODD_IN_LATIN_1.forEach(({ 0: odd, 1: plain }) => {
    if (text.includes(odd)) text = text.replaceAll(odd, plain);
  });
  return inLatin1(text);
}

/** Mended words, with the characters beyond Latin-1 put back from their source. */
export function withOwnLetters(mended: string, source: string): string {
  if (mended === source) return mended;
  return mended.replace(/\S/g, (plain, at: number) =>
    source.charCodeAt(at) > 0xff ? source.charAt(at) : plain,
  );
}
