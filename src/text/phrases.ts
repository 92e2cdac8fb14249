// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { standingTable, symbolTable } from './alphabet.ts';
import { NO_WORD } from './automaton.ts';
import { createFit, NO_FIT } from './fit.ts';
import { compileScan, createScanner, type ScanTables } from './scan.ts';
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

const NO_MARK = -1;
/** A longer text gets arrays of its own, so that one huge document leaves none behind. */
const USUAL_ROOM = 1 << 20;

function createFinder(tables: Tables, room: number): PhraseFinder {
  const { longest, shorter, phraseOfMark, spellings } = tables;
  const phraseOfWord = Int16Array.from(spellings, ({ phrase }) => phrase);
  const { codes, states, places, scan } = createScanner(tables, room);
  const fit = createFit(spellings, tables, codes);
  const phrases = new Int32Array(room);
  const ends = new Int32Array(room);
  // There are never more matches than places read, so they take over the places' array.
  const starts = places;

  function keepMatches(placeCount: number): number {
    let count = 0;
    for (let place = 0; place < placeCount; place++) {
      const last = places[place] as number;
      let start = last;
      let phrase = phraseOfMark[codes[last] as number] as number;
      let word = phrase === NO_MARK ? (longest[states[last] as number] as number) : NO_WORD;
      for (; word !== NO_WORD; word = shorter[word] as number) {
        start = fit(word, last + 1);
        if (start === NO_FIT) continue;
        let kept = count;
        while (kept > 0 && (starts[kept - 1] as number) >= start) kept--;
        // A short word in pieces takes none from the word before: "i n one" holds no "none".
        const overlaps = kept > 0 && (ends[kept - 1] as number) > start;
        if (overlaps && isInPieces(spellings[word] as Spelling, last + 1 - start)) continue;
        count = kept;
        phrase = phraseOfWord[word] as number;
        break;
      }
      if (phrase === NO_MARK) continue;
      phrases[count] = phrase;
      starts[count] = start;
      ends[count++] = last + 1;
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
  const phraseOfMark = new Int16Array(0x100).fill(NO_MARK);
  for (const mark of marks) phraseOfMark[mark.charCodeAt(0)] = list.lastIndexOf(mark);
  const spellings = list.flatMap(spellingsOf);
  const symbols = symbolTable();
  const tables = {
    ...compileScan(spellings, symbols, standingTable(symbols, marks)),
    phraseOfMark,
    spellings,
  };
  const usual = createFinder(tables, USUAL_ROOM);
  return (text) => (text.length < USUAL_ROOM ? usual : createFinder(tables, text.length + 1))(text);
}
