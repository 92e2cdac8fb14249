// The ways in which a phrase may be spelt in scanned text.
import { LOWER_CASE_BIT } from './characters.ts';

/**
 * A phrase of seven letters or more may end inside a word, and may start inside one unless it has
 * a space ("no carcinoma" is not in "adenocarcinoma"). A shorter one must start and end a word.
 * A `*` frees its side, as in "invad*". One punctuation mark is a phrase too.
 */
export type Phrase = string;

export interface Spelling {
  readonly letters: string;
  readonly startsWord: boolean;
  readonly endsWord: boolean;
  readonly hasSpace: boolean;
  readonly phrase: number;
}

/** A shorter phrase must be spelt exactly, with none of OCR's confusions. */
export const FEWEST_INEXACT_LETTERS = 5;
const FEWEST_FREE_LETTERS = 7;
const READINGS_OF_M = ['rn', 'rr', 'n'];

// What a match needs of a spelling is packed into one number, to stay in the cache.
export const LENGTH = 0xff;
export const STARTS_WORD = 0x100;
export const ENDS_WORD = 0x200;
export const HAS_SPACE = 0x400;
export const PHRASE_SHIFT = 11;

export function spellingsOf(text: Phrase, phrase: number): Spelling[] {
  if (text.length === 1) return [];
  const letters = text.replace(/[ *]/g, '');
  const isShort = letters.length < FEWEST_FREE_LETTERS;
  const spell = (variant: string): Spelling => ({
    letters: variant,
    startsWord: (isShort || text.includes(' ')) && !text.startsWith('*'),
    endsWord: isShort && !text.endsWith('*'),
    hasSpace: text.includes(' '),
    phrase,
  });
  if (letters.length < FEWEST_INEXACT_LETTERS) return [spell(letters)];
  const misread = [
    letters.replace('rn', 'm'),
    ...READINGS_OF_M.map((reading) => letters.replace('m', reading)),
  ];
  return [...new Set([letters, ...misread])].map(spell);
}

export function shapeOf({ letters, startsWord, endsWord, hasSpace, phrase }: Spelling): number {
  const edges = (startsWord ? STARTS_WORD : 0) | (endsWord ? ENDS_WORD : 0);
  return (phrase << PHRASE_SHIFT) | (hasSpace ? HAS_SPACE : 0) | edges | letters.length;
}

/** Up to four letters as one number, the last one highest. */
export function withLetter(packed: number, code: number): number {
  return (packed << 7) | code | LOWER_CASE_BIT;
}
