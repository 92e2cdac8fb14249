// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { buildAutomaton } from './automaton.ts';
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

const ALPHABET = 'abcdefghijkmnopqrsuvwxyz01234';
/** OCR confuses these, as in "extraproslalic". Phrases of under five letters must be exact. */
const READ_AS_I = 'lt';
const FEWEST_INEXACT_LETTERS = 5;
const FEWEST_FREE_LETTERS = 7;
const SHORTEST_FRAGMENT = 4;
const GAPS = " \r'`/-\u00a0\u00ad\u00b7\u2010\u2011\u2019";
// Each character has a symbol: 0 if no phrase holds it, then the letters, the gap and the marks.
const OTHER = 0;
const FIRST_LETTER = 1;
const WIDTH = FIRST_LETTER + ALPHABET.length;
const GAP = WIDTH;
const FIRST_MARK = GAP + 1;
const NEWLINE = 10;
const LOWER_CASE_BIT = 32;

const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;

/** Scans lose spaces, so "tumorLYMPH" has a word edge in it. */
function isWordEdge(text: string, index: number): boolean {
  if (index === 0 || index === text.length) return true;
  const before = text.charCodeAt(index - 1);
  const after = text.charCodeAt(index);
  if (isLower(before)) return !isLower(after);
  return !isUpper(before) || !(isLower(after) || isUpper(after));
}

function symbolTable(marks: readonly string[]): Uint8Array {
  const symbols = new Uint8Array(0x10000).fill(OTHER);
  for (const letter of ALPHABET + READ_AS_I) {
    const symbol = FIRST_LETTER + ALPHABET.indexOf(READ_AS_I.includes(letter) ? 'i' : letter);
    symbols[letter.charCodeAt(0)] = symbol;
    symbols[letter.toUpperCase().charCodeAt(0)] = symbol;
  }
  for (const gap of GAPS) symbols[gap.charCodeAt(0)] = GAP;
  marks.forEach((mark, index) => (symbols[mark.charCodeAt(0)] = FIRST_MARK + index));
  return symbols;
}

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
  const misread = [letters.replace('m', 'rn'), letters.replace('rn', 'm')];
  return [...new Set([letters, ...misread])].map(spell);
}

/** Where the spelling that ends at `end` starts, or -1 if the text there does not suit it. */
function startOf(text: string, end: number, word: Spelling<unknown>, symbols: Uint8Array): number {
  const { letters } = word;
  const isExact = letters.length < FEWEST_INEXACT_LETTERS;
  let { startsWord, endsWord } = word;
  let start = end;
  let following = 0;
  let crossedLine = false;
  for (let left = letters.length; left > 0;) {
    const code = text.charCodeAt(--start);
    if ((symbols[code] as number) >= GAP) {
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
  const fits = (!startsWord || isWordEdge(text, start)) && (!endsWord || isWordEdge(text, end));
  return fits ? start : -1;
}

/** The same, for the usual case: the spelling's letters stand together. */
function startOfUnbroken(text: string, end: number, word: Spelling<unknown>): number {
  const { letters } = word;
  const start = end - letters.length;
  if (word.startsWord && !isWordEdge(text, start)) return -1;
  if (word.endsWord && !isWordEdge(text, end)) return -1;
  if (letters.length >= FEWEST_INEXACT_LETTERS) return start;
  for (let index = 0; index < letters.length; index++) {
    if ((text.charCodeAt(start + index) | LOWER_CASE_BIT) !== letters.charCodeAt(index)) return -1;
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
  const symbols = symbolTable(marks.map(({ text }) => text));
  const spellings = phrases.filter((phrase) => !isMark(phrase)).flatMap(spellingsOf);
  const words = spellings.map(({ letters }) =>
    Array.from(letters, (letter) => symbols[letter.charCodeAt(0)] ?? OTHER),
  );
  const { next, endings } = buildAutomaton(words, WIDTH);
  const isEnding = Uint8Array.from(endings, ({ length }) => Math.min(length, 1));

  function addLongest(found: Found[], text: string, run: number, end: number, state: number): void {
    const candidates = endings[state] as number[];
    for (let index = 0; index < candidates.length; index++) {
      const word = spellings[candidates[index] as number] as Spelling<Meaning>;
      const isUnbroken = end - run >= word.letters.length;
      const start = isUnbroken
        ? startOfUnbroken(text, end, word)
        : startOf(text, end, word, symbols);
      if (start < 0) continue;
      while (found.length > 0 && (found[found.length - 1] as Found).start >= start) found.pop();
      found.push(toFound(word.meaning, start, end));
      return;
    }
  }

  return (text) => {
    const found: Found[] = [];
    let state = 0;
    // Where the letters since the last gap begin.
    let run = 0;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      const symbol = symbols[code] as number;
      if (symbol < WIDTH) {
        state = next[state * WIDTH + symbol] as number;
        if (isEnding[state] === 1) addLongest(found, text, run, index + 1, state);
        continue;
      }
      run = index + 1;
      if (symbol === GAP) continue;
      found.push(toFound((marks[symbol - FIRST_MARK] as Phrase<Meaning>).meaning, index, run));
      if (code !== NEWLINE) state = 0;
    }
    return found;
  };
}
