// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { compileAlphabet, STANDING, Standing, STANDING_BITS } from './alphabet.ts';
import { NO_WORD } from './automaton.ts';
import { LOWER_CASE_BIT } from './characters.ts';
import { Field, QUAD, RECORD_BITS, Shape, toRecords } from './records.ts';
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
  readonly records: Int32Array;
}

const LOWER_CASE_BITS = LOWER_CASE_BIT * 0x01010101;
/** A longer text gets arrays of its own, so that one huge document leaves none behind. */
const USUAL_ROOM = 1 << 20;

function createFinder(tables: Tables, room: number): PhraseFinder {
  const { longest, shorter, phraseOfMark, spellings, records } = tables;
  const scanner = createScanner(tables, room);
  const { codes, cells, places, scan } = scanner;
  const view = new DataView(codes.buffer);
  const fit = createFit(tables, scanner);
  const phrases = new Int32Array(room);
  const ends = new Int32Array(room);
  // There are never more matches than places read, so they take over the places' array.
  const starts = places;

  /** Nearly every phrase is written as it is spelt, which is soon seen. */
  function startOf(word: number, end: number): number {
    const record = word << RECORD_BITS;
    const shape = records[record] as number;
    if (shape & Shape.needsEdgeAfter && !((cells[end - 1] as number) & STANDING)) return NO_FIT;
    const start = (end - (records[record | Field.width] as number)) | 0;
    let left = records[record | Field.telling] as number;
    let differing = start > 0 ? 0 : 1;
    for (let quad = 0; left > 0 && differing === 0; quad++) {
      const written = view.getInt32((start + (quad << 2)) | 0, true) | LOWER_CASE_BITS;
      left = (left - QUAD) | 0;
      const beyond = (-left & (left >> 31)) << 3;
      differing = (written ^ (records[(record + Field.characters + quad) | 0] as number)) << beyond;
    }
    if (differing === 0) {
      if (!(shape & Shape.mayNeedEdgeBefore) || (cells[start - 1] as number) & STANDING)
        return start;
    }
    return shape & Shape.isPliable || start === 0 ? fit(spellings[word] as Spelling, end) : NO_FIT;
  }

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
        phrase = records[(word << RECORD_BITS) | Field.phrase] as number;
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
    records: toRecords(spellings),
  };
  const usual = createFinder(tables, USUAL_ROOM);
  return (text) => (text.length < USUAL_ROOM ? usual : createFinder(tables, text.length + 1))(text);
}
