// The ways in which a phrase may be spelt in scanned text.

/**
 * A phrase of seven letters or more may end inside a word, and may start inside one unless it has
 * a space ("no carcinoma" is not in "adenocarcinoma"). A shorter one must start and end a word.
 * A `*` frees its side, as in "invad*". One punctuation mark is a phrase too.
 */
export type Phrase = string;

export interface Spelling {
  readonly words: string;
  /** Without the spaces. A mark has none. */
  readonly letters: string;
  readonly startsWord: boolean;
  readonly endsWord: boolean;
  readonly phrase: number;
}

/** A shorter phrase must be spelt exactly, with none of OCR's confusions. */
export const FEWEST_INEXACT_LETTERS = 5;
/** A shorter word is never in pieces. */
export const FEWEST_SPLIT_LETTERS = 4;
const FEWEST_FREE_LETTERS = 7;
const READINGS_OF_M = ['rn', 'rr', 'n'];

export function spellingsOf(text: Phrase, phrase: number): Spelling[] {
  if (text.length === 1)
    return [{ words: text, letters: '', startsWord: false, endsWord: false, phrase }];
  const words = text.replaceAll('*', '');
  const { length } = words.replaceAll(' ', '');
  const isShort = length < FEWEST_FREE_LETTERS;
  const spell = (variant: string): Spelling => ({
    words: variant,
    letters: variant.replaceAll(' ', ''),
    startsWord: (isShort || words.includes(' ')) && !text.startsWith('*'),
    // A digit is a word of its own.
    endsWord: isShort && (!text.endsWith('*') || /\d$/.test(words)),
    phrase,
  });
  if (length < FEWEST_INEXACT_LETTERS) return [spell(words)];
  const misread = [
    words.replace(/r ?n/, 'm'),
    ...READINGS_OF_M.map((reading) => words.replace('m', reading)),
  ];
  return [...new Set([words, ...misread])].map(spell);
}
