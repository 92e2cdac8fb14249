// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { compileScan, isLower, isUpper, isWordEdge, NEWLINE, type Scan } from './scan.ts';
import type { Span } from './span.ts';

/**
 * A phrase of seven letters or more may end inside a word, and may start inside one unless it has
 * a space ("no carcinoma" is not in "adenocarcinoma"). A shorter one must start and end a word.
 * A `*` frees its side, as in "invad*". One punctuation mark is a phrase too.
 */
export interface Phrase<Meaning> {
  readonly text: string;
  readonly meaning: Meaning;
}

export type PhraseFinder<Found> = (text: string) => Found[];

interface Spelling<Meaning> {
  readonly letters: string;
  readonly startsWord: boolean;
  readonly endsWord: boolean;
  readonly hasSpace: boolean;
  readonly meaning: Meaning;
}

/** A shorter phrase must be spelt exactly, with none of OCR's confusions. */
const FEWEST_INEXACT_LETTERS = 5;
const FEWEST_FREE_LETTERS = 7;
const READINGS_OF_M = ['rn', 'rr', 'n'];
const SHORTEST_FRAGMENT = 4;
const LOWER_CASE_BIT = 32;

function spellingsOf<Meaning>({ text, meaning }: Phrase<Meaning>): Spelling<Meaning>[] {
  const letters = text.replace(/[ *]/g, '');
  const isShort = letters.length < FEWEST_FREE_LETTERS;
  const spell = (variant: string): Spelling<Meaning> => ({
    letters: variant,
    startsWord: (isShort || text.includes(' ')) && !text.startsWith('*'),
    endsWord: isShort && !text.endsWith('*'),
    hasSpace: text.includes(' '),
    meaning,
  });
  if (letters.length < FEWEST_INEXACT_LETTERS) return [spell(letters)];
  const misread = [
    letters.replace('rn', 'm'),
    ...READINGS_OF_M.map((reading) => letters.replace('m', reading)),
  ];
  return [...new Set([letters, ...misread])].map(spell);
}

/** Where the spelling that ends at `end` starts, or -1 if the text there does not suit it. */
function startOf({ codes, isGap }: Scan, end: number, word: Spelling<unknown>): number {
  const { letters } = word;
  const isExact = letters.length < FEWEST_INEXACT_LETTERS;
  let { startsWord, endsWord } = word;
  let start = end;
  let following = 0;
  let crossedLine = false;
  for (let left = letters.length; left > 0;) {
    const code = codes[--start] as number;
    if (isGap[code] === 1) {
      if (isExact && !word.hasSpace) return -1;
      crossedLine ||= code === NEWLINE;
      // A scrap of the next word completes nothing: "present seminal" holds no "presents".
      startsWord ||= left < SHORTEST_FRAGMENT;
      endsWord ||= !word.hasSpace && letters.length - left < SHORTEST_FRAGMENT;
      continue;
    }
    // "Invasion: No" above "Tumor size" does not say "no tumor".
    if (crossedLine && (isExact || (isLower(code) && isUpper(following)))) return -1;
    left -= 1;
    if (isExact && (code | LOWER_CASE_BIT) !== letters.charCodeAt(left)) return -1;
    following = code;
    crossedLine = false;
  }
  const fits = (!startsWord || isWordEdge(codes, start)) && (!endsWord || isWordEdge(codes, end));
  return fits ? start : -1;
}

/** The same, for the usual case: the spelling's letters stand together. */
function startOfUnbroken({ codes }: Scan, end: number, word: Spelling<unknown>): number {
  const { letters } = word;
  const start = end - letters.length;
  if (word.startsWord && !isWordEdge(codes, start)) return -1;
  if (word.endsWord && !isWordEdge(codes, end)) return -1;
  if (letters.length >= FEWEST_INEXACT_LETTERS) return start;
  for (let index = 0; index < letters.length; index++) {
    if (((codes[start + index] as number) | LOWER_CASE_BIT) !== letters.charCodeAt(index))
      return -1;
  }
  return start;
}

/** The finder lists phrases in order. A longer phrase hides those inside it, line breaks included. */
export function compilePhrases<Meaning, Found extends Span>(
  phrases: readonly Phrase<Meaning>[],
  toFound: (meaning: Meaning, start: number, end: number) => Found,
): PhraseFinder<Found> {
  const isMark = ({ text }: Phrase<Meaning>): boolean => text.length === 1;
  const marks = phrases.filter(isMark);
  const meaningOfMark: Meaning[] = [];
  for (const { text, meaning } of marks) meaningOfMark[text.charCodeAt(0)] = meaning;
  const spellings = phrases.filter((phrase) => !isMark(phrase)).flatMap(spellingsOf);
  const { scan, endings } = compileScan(
    spellings,
    marks.map(({ text }) => text),
  );

  return (text) => {
    const found: Found[] = [];
    const scanned = scan(text);
    const { codes, ends, states, runs, count } = scanned;
    for (let hit = 0; hit < count; hit++) {
      const end = ends[hit] as number;
      const run = runs[hit] as number;
      if (run === 0) {
        found.push(toFound(meaningOfMark[codes[end - 1] as number] as Meaning, end - 1, end));
        continue;
      }
      const candidates = endings[states[hit] as number] as number[];
      for (let index = 0; index < candidates.length; index++) {
        const word = spellings[candidates[index] as number] as Spelling<Meaning>;
        const start =
          run >= word.letters.length
            ? startOfUnbroken(scanned, end, word)
            : startOf(scanned, end, word);
        if (start < 0) continue;
        while (found.length > 0 && (found[found.length - 1] as Found).start >= start) found.pop();
        found.push(toFound(word.meaning, start, end));
        break;
      }
    }
    return found;
  };
}
