// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { compileAlphabet, STANDING, Standing, STANDING_BITS } from './alphabet.ts';
import { NO_WORD } from './automaton.ts';
import { createFit, NO_FIT } from './fit.ts';
import { compileScan, createScanner, type ScanTables } from './scan.ts';
import { createSpellingCheck } from './spelling-check.ts';
import { FEWEST_INEXACT_LETTERS, spellingsOf, type Phrase, type Spelling } from './spellings.ts';

/** The phrases of a text, in order. Valid until the next search, which reuses the arrays. */
export interface Matches {
  readonly count: number;
  /** For each match: its place in the list of phrases, and its offsets. */
  readonly phrases: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** The text must hold no character beyond Latin-1. */
export type PhraseFinder = (text: string) => Matches;

interface Tables extends ScanTables {
  /** By character code. */
  readonly phraseOfMark: Int16Array;
  readonly spellings: readonly Spelling[];
}

/** A longer text gets arrays of its own, so that one huge document leaves none behind. */
const USUAL_ROOM = 1 << 20;

function createFinder(tables: Tables, room: number): PhraseFinder {
  const { longest, shorter, phraseOfMark, spellings } = tables;
  const scanner = createScanner(tables, room);
  const { codes, cells, places, scan } = scanner;
  const startOf = createSpellingCheck(spellings, scanner, createFit(tables, scanner));
  const phraseOfWord = Int16Array.from(spellings, ({ phrase }) => phrase);
  const phrases = new Int32Array(room);
  const ends = new Int32Array(room);
  // There are never more matches than places read, so they take over the places' array.
  const starts = places;

  function keepMatches(placeCount: number): number {
    let count = 0;
    for (let place = 0; place < placeCount; place++) {
      const last = places[place] as number;
      const end = (last + 1) | 0;
      let start = last;
      let phrase: number;
      const cell = cells[last] as number;
      if ((cell & STANDING) === Standing.mark) {
        phrase = phraseOfMark[codes[last] as number] as number;
      } else {
        let word = longest[cell >> STANDING_BITS] as number;
        for (; word !== NO_WORD; word = shorter[word] as number) {
          start = startOf(word, end);
          if (start === NO_FIT) continue;
          if (count === 0 || (ends[count - 1] as number) <= start) break;
          let kept = count;
          while (kept > 0 && (starts[kept - 1] as number) >= start) kept--;
          // A short word in pieces takes none from the word before: "i n one" holds no "none".
          const overlaps = kept > 0 && (ends[kept - 1] as number) > start;
          if (overlaps && isInPieces(spellings[word] as Spelling, end - start)) continue;
          count = kept;
          break;
        }
        if (word === NO_WORD) continue;
        phrase = phraseOfWord[word] as number;
      }
      phrases[count] = phrase;
      starts[count] = start;
      ends[count] = end;
      count = (count + 1) | 0;
    }
    return count;
  }

  return (text) => ({ count: keepMatches(scan(text)), phrases, starts, ends });
}

function isInPieces({ letters: { length } }: Spelling, width: number): boolean {
  return length < FEWEST_INEXACT_LETTERS && width > length;
}

/** A longer phrase hides those inside it, line breaks included. */
export function compilePhrases(list: readonly Phrase[]): PhraseFinder {
  const marks = list.filter((text) => text.length === 1);
  const phraseOfMark = new Int16Array(0x100);
  for (const mark of marks) phraseOfMark[mark.charCodeAt(0)] = list.lastIndexOf(mark);
  const spellings = list.flatMap(spellingsOf);
  const tables = {
    ...compileScan(spellings, compileAlphabet(marks)),
    phraseOfMark,
    spellings,
  };
  const usual = createFinder(tables, USUAL_ROOM);
  return (text) => (text.length < USUAL_ROOM ? usual : createFinder(tables, text.length + 1))(text);
}
