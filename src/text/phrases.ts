// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { NO_WORD } from './automaton.ts';
import {
  compileScan,
  isDigit,
  isGap,
  isSpeck,
  SPACE,
  isLower,
  isUpper,
  isWordEdge,
  NEWLINE,
  REUSED_LENGTH,
  STEP_BITS,
} from './scan.ts';

/**
 * A phrase of seven letters or more may end inside a word, and may start inside one unless it has
 * a space ("no carcinoma" is not in "adenocarcinoma"). A shorter one must start and end a word.
 * A `*` frees its side, as in "invad*". One punctuation mark is a phrase too.
 */
export type Phrase = string;

/** The phrases of a text, in order. Valid until the next search, which reuses the arrays. */
export interface Matches {
  readonly count: number;
  /** For each match: its place in the list of phrases, and its offsets. */
  readonly phrases: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

export type PhraseFinder = (text: string) => Matches;

interface Spelling {
  readonly letters: string;
  readonly startsWord: boolean;
  readonly endsWord: boolean;
  readonly hasSpace: boolean;
  readonly phrase: number;
}

/** A shorter phrase must be spelt exactly, with none of OCR's confusions. */
const FEWEST_INEXACT_LETTERS = 5;
const FEWEST_SPLIT_LETTERS = 4;
const FEWEST_FREE_LETTERS = 7;
const READINGS_OF_M = ['rn', 'rr', 'n'];
const SHORTEST_FRAGMENT = 4;
const LOWER_CASE_BIT = 32;

// What the usual match needs of a spelling is packed into one number, to stay in the cache.
const LENGTH = 0xff;
const STARTS_WORD = 0x100;
const ENDS_WORD = 0x200;
const PHRASE_SHIFT = 10;

function spellingsOf(text: Phrase, phrase: number): Spelling[] {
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

/** Whether the gap at `index` may stand inside the spelling. */
function mayCross(codes: Uint16Array, index: number, { letters, hasSpace }: Spelling): boolean {
  const code = codes[index] as number;
  const isExact = letters.length < FEWEST_INEXACT_LETTERS;
  if (code === SPACE) return hasSpace || letters.length >= FEWEST_SPLIT_LETTERS;
  if (!isSpeck(code)) return hasSpace || !isExact;
  return (
    !hasSpace && !isExact && !isGap(codes[index + 1] as number) && codes[index - 1] !== NEWLINE
  );
}

/** Where the spelling that ends at `end` starts, or -1 if the text there does not suit it. */
function startOf(codes: Uint16Array, end: number, word: Spelling): number {
  const { letters } = word;
  const isExact = letters.length < FEWEST_INEXACT_LETTERS;
  let { startsWord, endsWord } = word;
  let start = end;
  let following = 0;
  let crossedLine = false;
  for (let left = letters.length; left > 0;) {
    const code = codes[--start] as number;
    if (!isLower(code) && isGap(code)) {
      if (!mayCross(codes, start, word)) return -1;
      crossedLine ||= code === NEWLINE;
      // A scrap of the next word completes nothing: "present seminal" holds no "presents".
      startsWord ||= left < SHORTEST_FRAGMENT;
      endsWord ||= !word.hasSpace && letters.length - left < SHORTEST_FRAGMENT;
      continue;
    }
    // "Invasion: No" above "Tumor size" does not say "no tumor".
    if (crossedLine && (isExact || (isLower(code) && isUpper(following)))) return -1;
    left -= 1;
    // Nor does "pN0 tumor size".
    const mustMatch = isExact || (isDigit(code) && isGap(codes[start + 1] as number));
    if (mustMatch && (code | LOWER_CASE_BIT) !== letters.charCodeAt(left)) return -1;
    following = code;
    crossedLine = false;
  }
  const fits = (!startsWord || isWordEdge(codes, start)) && (!endsWord || isWordEdge(codes, end));
  return fits ? start : -1;
}

function shapeOf({ letters, startsWord, endsWord, phrase }: Spelling): number {
  const edges = (startsWord ? STARTS_WORD : 0) | (endsWord ? ENDS_WORD : 0);
  return (phrase << PHRASE_SHIFT) | edges | letters.length;
}

/** Up to four letters as one number. */
function packLetters(codes: ArrayLike<number>, start: number, end: number): number {
  let packed = 0;
  for (let index = start; index < end; index++)
    packed = (packed << 7) | (codes[index] as number) | LOWER_CASE_BIT;
  return packed;
}

/** The same as `startOf`, for the usual case: the spelling's letters stand together. */
function startOfUnbroken(codes: Uint16Array, end: number, shape: number, letters: number): number {
  const start = end - (shape & LENGTH);
  if (shape & STARTS_WORD && !isWordEdge(codes, start)) return -1;
  if (shape & ENDS_WORD && !isWordEdge(codes, end)) return -1;
  const isExact = end - start < FEWEST_INEXACT_LETTERS;
  return isExact && packLetters(codes, start, end) !== letters ? -1 : start;
}

/** A short word in pieces takes none from the word before: "i n one" holds no "none". */
function isInsideMatch(
  starts: Int32Array,
  ends: Int32Array,
  count: number,
  index: number,
): boolean {
  let match = count - 1;
  while (match >= 0 && (starts[match] as number) >= index) match--;
  return match >= 0 && (ends[match] as number) > index;
}

/** A longer phrase hides those inside it, line breaks included. */
export function compilePhrases(list: readonly Phrase[]): PhraseFinder {
  const marks = list.filter((text) => text.length === 1);
  const phraseOfMark = new Int32Array(0x10000);
  for (const mark of marks) phraseOfMark[mark.charCodeAt(0)] = list.lastIndexOf(mark);
  const spellings = list.flatMap(spellingsOf);
  const shapes = Int32Array.from(spellings, shapeOf);
  const packed = Int32Array.from(spellings, ({ letters }) =>
    letters.length < FEWEST_INEXACT_LETTERS
      ? packLetters(Buffer.from(letters), 0, letters.length)
      : 0,
  );
  const { scan, longest, shorter } = compileScan(spellings, marks);
  const reused = new Int32Array(REUSED_LENGTH);

  return (text) => {
    const { codes, steps, ends, runs, count: places } = scan(text);
    const phrases = places > REUSED_LENGTH ? new Int32Array(places) : reused;
    // There are never more matches than places read, so they take over the places' arrays.
    const starts = runs;
    let count = 0;
    for (let place = 0; place < places; place++) {
      const end = ends[place] as number;
      const run = runs[place] as number;
      let start = end - 1;
      let phrase = phraseOfMark[codes[start] as number] as number;
      if (run > 0) {
        let word = longest[(steps[start] as number) >> STEP_BITS] as number;
        for (; word !== NO_WORD; word = shorter[word] as number) {
          const shape = shapes[word] as number;
          phrase = shape >> PHRASE_SHIFT;
          start =
            run >= (shape & LENGTH)
              ? startOfUnbroken(codes, end, shape, packed[word] as number)
              : startOf(codes, end, spellings[word] as Spelling);
          const isScrap = run < (shape & LENGTH) && (shape & LENGTH) < FEWEST_INEXACT_LETTERS;
          if (isScrap && start >= 0 && isInsideMatch(starts, ends, count, start)) start = -1;
          if (start >= 0) break;
        }
        if (start < 0) continue;
        while (count > 0 && (starts[count - 1] as number) >= start) count--;
      }
      phrases[count] = phrase;
      starts[count] = start;
      ends[count++] = end;
    }
    return { count, phrases, starts, ends };
  };
}
