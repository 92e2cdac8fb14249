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
const [OTHER, GAP, MARK, FIRST_LETTER] = [0, 1, 2, 3];
const WIDTH = FIRST_LETTER + ALPHABET.length;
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

function symbolTable(marks: Iterable<number>): Uint8Array {
  const symbols = new Uint8Array(0x10000).fill(OTHER);
  for (const letter of ALPHABET + READ_AS_I) {
    const symbol = FIRST_LETTER + ALPHABET.indexOf(READ_AS_I.includes(letter) ? 'i' : letter);
    symbols[letter.charCodeAt(0)] = symbol;
    symbols[letter.toUpperCase().charCodeAt(0)] = symbol;
  }
  for (const gap of GAPS) symbols[gap.charCodeAt(0)] = GAP;
  for (const mark of marks) symbols[mark] = MARK;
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
    if ((symbols[code] ?? OTHER) < FIRST_LETTER) {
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

/** The finder lists phrases in order. A longer phrase hides those inside it, line breaks included. */
export function compilePhrases<Meaning, Found extends Span>(
  phrases: readonly Phrase<Meaning>[],
  toFound: (meaning: Meaning, start: number, end: number) => Found,
): PhraseFinder<Found> {
  const isMark = ({ text }: Phrase<Meaning>): boolean => text.length === 1;
  const marks = new Map(phrases.filter(isMark).map((one) => [one.text.charCodeAt(0), one.meaning]));
  const symbols = symbolTable(marks.keys());
  const spellings = phrases.filter((phrase) => !isMark(phrase)).flatMap(spellingsOf);
  const words = spellings.map(({ letters }) =>
    Array.from(letters, (letter) => symbols[letter.charCodeAt(0)] ?? OTHER),
  );
  const { next, endings } = buildAutomaton(words, WIDTH);
  const isEnding = Uint8Array.from(endings, ({ length }) => Math.min(length, 1));

  function addLongest(found: Found[], text: string, end: number, state: number): void {
    for (const index of endings[state] ?? []) {
      const spelling = spellings[index] as Spelling<Meaning>;
      const start = startOf(text, end, spelling, symbols);
      if (start < 0) continue;
      while (found.length > 0 && (found[found.length - 1] as Found).start >= start) found.pop();
      found.push(toFound(spelling.meaning, start, end));
      return;
    }
  }

  return (text) => {
    const found: Found[] = [];
    let state = 0;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      const symbol = symbols[code] as number;
      if (symbol === GAP) continue;
      if (symbol === MARK) {
        found.push(toFound(marks.get(code) as Meaning, index, index + 1));
        if (code !== NEWLINE) state = 0;
        continue;
      }
      state = next[state * WIDTH + symbol] as number;
      if (isEnding[state] === 1) addLongest(found, text, index + 1, state);
    }
    return found;
  };
}
