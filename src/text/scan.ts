// The first pass of the phrase finder: every place where a word may end. It sees each character
// of a document, so its loop is table look-ups and arithmetic, with no branch to mispredict.
import { buildAutomaton, NO_WORD, type Automaton } from './automaton.ts';
import { edgeBetween, GAP_SYMBOL, LETTER, SYMBOL_SHIFT } from './characters.ts';

interface Word {
  readonly letters: string;
  readonly startsWord: boolean;
  readonly endsWord: boolean;
}

export interface ScanTables extends Omit<Automaton, 'next'> {
  readonly traits: Uint16Array;
  readonly rows: Int16Array;
}

/** Each scan reuses the arrays. */
export interface Scanner {
  /** The text's characters, and then a 0. */
  readonly codes: Uint16Array;
  /** For each place: its offset, and what `stateOf` and `runOf` read. */
  readonly ends: Int32Array;
  readonly places: Int32Array;
  /** Gives the number of places. */
  readonly scan: (text: string) => number;
}

// A state's row holds the next state for each symbol. Its last two cells hold a bit for each run
// of letters after which a word may end there: inside a word of the text, and at its edge.
const ROW_BITS = 5;
const WIDTH = 1 << ROW_BITS;
const RUNS = WIDTH - 2;
const LONGEST_COUNTED_RUN = 15;
const ANY_RUN = -1;
const STATE_BITS = 15;

export const stateOf = (place: number): number => place & ((1 << STATE_BITS) - 1);
/** The letters since the edge of a word. */
export const runOf = (place: number): number => place >>> STATE_BITS;

function runsOf({ letters: { length }, startsWord }: Word): number {
  return startsWord && length < LONGEST_COUNTED_RUN ? (2 << length) - 1 : ANY_RUN;
}

function toRows({ next, longest, shorter }: Automaton, words: readonly Word[]): Int16Array {
  if (longest.length > 1 << STATE_BITS) throw new RangeError('Too many phrases for one scanner.');
  const rows = new Int16Array(next.buffer);
  longest.forEach((first, state) => {
    let inside = 0;
    let atEdge = 0;
    for (let index = first; index !== NO_WORD; index = shorter[index] as number) {
      const word = words[index] as Word;
      atEdge |= runsOf(word);
      if (!word.endsWord) inside |= runsOf(word);
    }
    rows[state * WIDTH + GAP_SYMBOL] = state;
    rows[state * WIDTH + RUNS] = inside;
    rows[state * WIDTH + RUNS + 1] = atEdge;
  });
  return rows;
}

export function compileScan(words: readonly Word[], traits: Uint16Array): ScanTables {
  const automaton = buildAutomaton(
    words.map(({ letters }) => letters),
    (code) => (traits[code] as number) >> SYMBOL_SHIFT,
    WIDTH,
  );
  const { longest, shorter } = automaton;
  return { traits, rows: toRows(automaton, words), longest, shorter };
}

/** For texts shorter than `room`. Arrays that never change are read twice as fast by V8. */
export function createScanner({ traits, rows }: ScanTables, room: number): Scanner {
  const codes = new Uint16Array(room);
  const bytes = Buffer.from(codes.buffer);
  const ends = new Int32Array(room);
  const places = new Int32Array(room);

  function findPlaces(length: number): number {
    let count = 0;
    let state = 0;
    let run = 1;
    let own = traits[codes[0] as number] as number;
    for (let end = 1; end <= length; end++) {
      const following = traits[codes[end] as number] as number;
      const edge = edgeBetween(own, following);
      state = rows[(state << ROW_BITS) | (own >> SYMBOL_SHIFT)] as number;
      const runs = rows[(state << ROW_BITS) | RUNS | edge] as number;
      // Every place is written, and the count keeps those at a mark or where a word may end.
      ends[count] = end;
      places[count] = (run << STATE_BITS) | state;
      count = (count + ((((runs >> run) & own) | (own >> 1)) & LETTER)) | 0;
      run = ((run & (edge - 1)) + 1) | 0;
      own = following;
    }
    return count;
  }

  function scan(text: string): number {
    bytes.write(text, 'utf16le');
    codes[text.length] = 0;
    return findPlaces(text.length);
  }
  return { codes, ends, places, scan };
}
