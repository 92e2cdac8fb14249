// Finds hundreds of phrases in scanned text in one pass. Case, spaces and hyphens do not count,
// so "mar gin" and "freeoftumor" are both read.
import { compileAlphabet } from './alphabet.ts';
import { NO_WORD } from './automaton.ts';
import { createFit, NO_FIT } from './fit.ts';
import { compileScan, createScanner, offsetOf, stateOf, type ScanTables } from './scan.ts';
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
  /** By character code: its place in `spellings`, after the automaton's words; or `NO_WORD`. */
  readonly wordOfMark: Int16Array;
  readonly spellings: readonly Spelling[];
}

/** A longer text gets arrays of its own, so that one huge document leaves none behind. */
const USUAL_ROOM = 1 << 20;

function createFinder(tables: Tables, room: number): PhraseFinder {
  const { longest, shorter, wordOfMark, spellings } = tables;
  const scanner = createScanner(tables, room);
  const { codes, places, scan } = scanner;
  const startOf = createSpellingCheck(spellings, scanner, createFit(tables, scanner));
  const phraseOfWord = Int16Array.from(spellings, ({ phrase }) => phrase);
  const phrases = new Int32Array(room);
  const starts = new Int32Array(room);
  const ends = new Int32Array(room);
  let found = 0;

  /** How many matches stay when one from `start` to `end` hides those inside it; or `NO_FIT`. */
  function keptBefore(count: number, word: number, start: number, end: number): number {
    let kept = count;
    while (kept > 0 && (starts[kept - 1] as number) >= start) kept--;
    // A short word in pieces takes none from the word before: "i n one" holds no "none".
    const overlaps = kept > 0 && (ends[kept - 1] as number) > start;
    return overlaps && isInPieces(spellings[word] as Spelling, end - start) ? NO_FIT : kept;
  }

  function keepMatches(offset: number, from: number, to: number): void {
    let count = found;
    for (let index = from; index < to; index++) {
      const place = places[index] as number;
      const last = (offset + offsetOf(place)) | 0;
      const end = (last + 1) | 0;
      // The mark, or else the longest word. A branch here would be mispredicted every other time.
      const mark = wordOfMark[codes[last] as number] as number;
      let word = mark ^ ((mark ^ (longest[stateOf(place)] as number)) & (mark >> 31));
      for (; word !== NO_WORD; word = shorter[word] as number) {
        const start = startOf(word, end);
        if (start === NO_FIT) continue;
        const isApart = count === 0 || (ends[count - 1] as number) <= start;
        const kept = isApart ? count : keptBefore(count, word, start, end);
        if (kept === NO_FIT) continue;
        phrases[kept] = phraseOfWord[word] as number;
        starts[kept] = start;
        ends[kept] = end;
        count = (kept + 1) | 0;
        break;
      }
    }
    found = count;
  }

  return (text) => {
    found = 0;
    scan(text, keepMatches);
    return { count: found, phrases, starts, ends };
  };
}

function isInPieces({ letters: { length } }: Spelling, width: number): boolean {
  return length < FEWEST_INEXACT_LETTERS && width > length;
}

/** A longer phrase hides those inside it, line breaks included. */
export function compilePhrases(list: readonly Phrase[]): PhraseFinder {
  const all = list.flatMap(spellingsOf);
  const words = all.filter(({ letters }) => letters !== '');
  const marks = all.filter(({ letters }) => letters === '');
  const wordOfMark = new Int16Array(0x100).fill(NO_WORD);
  marks.forEach((mark, index) => (wordOfMark[mark.words.charCodeAt(0)] = words.length + index));
  const tables = {
    ...compileScan(words, compileAlphabet(marks.map((mark) => mark.words))),
    wordOfMark,
    spellings: [...words, ...marks],
  };
  const usual = createFinder(tables, USUAL_ROOM);
  return (text) => (text.length < USUAL_ROOM ? usual : createFinder(tables, text.length + 1))(text);
}
