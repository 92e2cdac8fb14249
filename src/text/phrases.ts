// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { NO_WORD } from './automaton.ts';
import {
  edgeBetween,
  GAP,
  isDigit,
  isLower,
  isUpper,
  MARK,
  NEWLINE,
  SPACE,
  SPECK,
  traitTable,
} from './characters.ts';
import { compileScan, createScanner, runOf, stateOf, type ScanTables } from './scan.ts';
import {
  ENDS_WORD,
  FEWEST_INEXACT_LETTERS,
  HAS_SPACE,
  LENGTH,
  PHRASE_SHIFT,
  shapeOf,
  spellingsOf,
  STARTS_WORD,
  withLetter,
  type Phrase,
  type Spelling,
} from './spellings.ts';

/** The phrases of a text, in order. Valid until the next search, which reuses the arrays. */
export interface Matches {
  readonly count: number;
  /** For each match: its place in the list of phrases, and its offsets. */
  readonly phrases: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

export type PhraseFinder = (text: string) => Matches;

interface Tables extends ScanTables {
  readonly phraseOfMark: Int32Array;
  readonly spellings: readonly Spelling[];
  /** By spelling. */
  readonly shapes: Int32Array;
  readonly packed: Int32Array;
}

const FEWEST_SPLIT_LETTERS = 4;
const SHORTEST_FRAGMENT = 4;
/** A longer text gets arrays of its own, so that one huge document leaves none behind. */
const USUAL_ROOM = 1 << 20;

function createFinder(tables: Tables, room: number): PhraseFinder {
  const { traits, longest, shorter, phraseOfMark, spellings, shapes, packed } = tables;
  const { codes, ends, places, scan } = createScanner(tables, room);
  const phrases = new Int32Array(room);
  // There are never more matches than places read, so they take over the places' arrays.
  const starts = places;

  const traitsAt = (index: number): number => traits[codes[index] as number] as number;
  const isEdge = (index: number): boolean =>
    index === 0 || edgeBetween(traitsAt(index - 1), traitsAt(index)) === 1;

  /** Whether the gap at `index` may stand inside a spelling. */
  function mayCross(index: number, shape: number): boolean {
    const hasSpace = (shape & HAS_SPACE) !== 0;
    const isExact = (shape & LENGTH) < FEWEST_INEXACT_LETTERS;
    if (codes[index] === SPACE) return hasSpace || (shape & LENGTH) >= FEWEST_SPLIT_LETTERS;
    if (!(traitsAt(index) & SPECK)) return hasSpace || !isExact;
    return !hasSpace && !isExact && !(traitsAt(index + 1) & GAP) && codes[index - 1] !== NEWLINE;
  }

  /** Where the spelling that ends at `end` starts, or -1 if the text there does not suit it. */
  function startOf(end: number, word: number): number {
    let shape = shapes[word] as number;
    const length = shape & LENGTH;
    const isExact = length < FEWEST_INEXACT_LETTERS;
    let start = end;
    let following = 0;
    let written = 0;
    let crossedLine = false;
    for (let left = length; left > 0;) {
      const code = codes[--start] as number;
      if ((traits[code] as number) & GAP) {
        if (!mayCross(start, shape)) return -1;
        crossedLine ||= code === NEWLINE;
        // A scrap of the next word completes nothing: "present seminal" holds no "presents".
        if (left < SHORTEST_FRAGMENT) shape |= STARTS_WORD;
        if (!(shape & HAS_SPACE) && length - left < SHORTEST_FRAGMENT) shape |= ENDS_WORD;
        continue;
      }
      // "Invasion: No" above "Tumor size" does not say "no tumor".
      if (crossedLine && (isExact || (isLower(code) && isUpper(following)))) return -1;
      left -= 1;
      // Nor does "pN0 tumor size".
      if (
        isDigit(code) &&
        traitsAt(start + 1) & GAP &&
        code !== spellings[word]?.letters.charCodeAt(left)
      )
        return -1;
      written = withLetter(written, code);
      following = code;
      crossedLine = false;
    }
    if (isExact && written !== packed[word]) return -1;
    if (shape & STARTS_WORD && !isEdge(start)) return -1;
    return shape & ENDS_WORD && !isEdge(end) ? -1 : start;
  }

  /** The same, for the usual case: the spelling is all or the end of one run of letters. */
  function startInRun(end: number, word: number, run: number): number {
    const shape = shapes[word] as number;
    const length = shape & LENGTH;
    if ((run > length && shape & STARTS_WORD) || (shape & ENDS_WORD && !isEdge(end))) return -1;
    if (length >= FEWEST_INEXACT_LETTERS) return end - length;
    let written = 0;
    for (let back = 1; back <= length; back++)
      written = withLetter(written, codes[end - back] as number);
    return written === packed[word] ? end - length : -1;
  }

  /** A short word in pieces takes none from the word before: "i n one" holds no "none". */
  function isScrap(start: number, end: number, length: number, count: number): boolean {
    if (length >= FEWEST_INEXACT_LETTERS || end - start === length) return false;
    let match = count - 1;
    while (match >= 0 && (starts[match] as number) >= start) match--;
    return match >= 0 && (ends[match] as number) > start;
  }

  /** Adds the longest spelling that suits the place, and gives the new number of matches. */
  function addWord(end: number, place: number, count: number): number {
    const run = runOf(place);
    for (
      let word = longest[stateOf(place)] as number;
      word !== NO_WORD;
      word = shorter[word] as number
    ) {
      const shape = shapes[word] as number;
      const length = shape & LENGTH;
      const start = run >= length ? startInRun(end, word, run) : startOf(end, word);
      if (start < 0 || isScrap(start, end, length, count)) continue;
      let kept = count;
      while (kept > 0 && (starts[kept - 1] as number) >= start) kept--;
      return add(shape >> PHRASE_SHIFT, start, end, kept);
    }
    return count;
  }

  function add(phrase: number, start: number, end: number, count: number): number {
    phrases[count] = phrase;
    starts[count] = start;
    ends[count] = end;
    return count + 1;
  }

  function keepMatches(placeCount: number): number {
    let count = 0;
    for (let index = 0; index < placeCount; index++) {
      const end = ends[index] as number;
      const code = codes[end - 1] as number;
      count =
        (traits[code] as number) & MARK
          ? add(phraseOfMark[code] as number, end - 1, end, count)
          : addWord(end, places[index] as number, count);
    }
    return count;
  }

  return (text) => ({ count: keepMatches(scan(text)), phrases, starts, ends });
}

/** A longer phrase hides those inside it, line breaks included. */
export function compilePhrases(list: readonly Phrase[]): PhraseFinder {
  const marks = list.filter((text) => text.length === 1);
  const phraseOfMark = new Int32Array(0x80);
  for (const mark of marks) phraseOfMark[mark.charCodeAt(0)] = list.lastIndexOf(mark);
  const spellings = list.flatMap(spellingsOf);
  const tables = {
    ...compileScan(spellings, traitTable(marks)),
    phraseOfMark,
    spellings,
    shapes: Int32Array.from(spellings, shapeOf),
    packed: Int32Array.from(spellings, ({ letters }) =>
      Buffer.from(letters).reduceRight(withLetter, 0),
    ),
  };
  const usual = createFinder(tables, USUAL_ROOM);
  return (text) => (text.length < USUAL_ROOM ? usual : createFinder(tables, text.length + 1))(text);
}
