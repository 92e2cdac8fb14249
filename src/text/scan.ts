// The first pass of the phrase finder: every place where a word may end. It sees each character
// of a document, so its loops are table look-ups and arithmetic, with no branch to mispredict.
import { GAP, Standing } from './alphabet.ts';
import { buildAutomaton, NO_WORD, type Automaton } from './automaton.ts';
import type { Spelling } from './spellings.ts';

export interface ScanTables extends Automaton {
  readonly symbols: Uint8Array;
  readonly standings: Uint8Array;
  /** By state and standing: a bit for each run of letters after which a word may end there. */
  readonly endings: Int8Array;
}

/** Each scan reuses the arrays. */
export interface Scanner {
  /** The text's characters, and then a 0. */
  readonly codes: Uint8Array;
  /** The automaton's state after each character. */
  readonly states: Uint16Array;
  /** The offset of each mark, and of each letter at which a word may end. */
  readonly places: Int32Array;
  /** Gives the number of places. */
  readonly scan: (text: string) => number;
}

const ROW_BITS = 5;
const STANDING_BITS = 2;
const LONGEST_COUNTED_RUN = 6;
const ANY_RUN = -1;
const LANES = 4;

function runsOf({ letters: { length }, startsWord }: Spelling): number {
  return startsWord && length <= LONGEST_COUNTED_RUN ? (2 << length) - 1 : ANY_RUN;
}

export function compileScan(
  words: readonly Spelling[],
  symbols: Uint8Array,
  standings: Uint8Array,
): ScanTables {
  const { next, longest, shorter } = buildAutomaton(
    words.map(({ letters }) => letters),
    (code) => symbols[code] as number,
    1 << ROW_BITS,
  );
  const endings = new Int8Array(longest.length << STANDING_BITS);
  for (let state = 0; state < longest.length; state++) {
    let inside = 0;
    let atEdge = 0;
    for (let word = longest[state] as number; word !== NO_WORD; word = shorter[word] as number) {
      const spelling = words[word] as Spelling;
      atEdge |= runsOf(spelling);
      if (!spelling.endsWord) inside |= runsOf(spelling);
    }
    next[(state << ROW_BITS) | GAP] = state;
    endings[(state << STANDING_BITS) | Standing.insideWord] = inside;
    endings[(state << STANDING_BITS) | Standing.endsWord] = atEdge;
    endings[(state << STANDING_BITS) | Standing.mark] = ANY_RUN;
  }
  return { next, longest, shorter, symbols, standings, endings };
}

/** For texts shorter than `room`. Arrays that never change are read twice as fast by V8. */
export function createScanner(tables: ScanTables, room: number): Scanner {
  const { next, symbols, standings, endings } = tables;
  const codes = new Uint8Array(room + LANES);
  const bytes = Buffer.from(codes.buffer);
  const states = new Uint16Array(room + LANES);
  const places = new Int32Array(room);

  /** Each step waits for the one before, so four stretches of the text are read side by side. */
  function readLanes(width: number): void {
    for (let atA = 0, a = 0, b = 0, c = 0, d = 0; atA < width; atA++) {
      const atB = (atA + width) | 0;
      const atC = (atB + width) | 0;
      const atD = (atC + width) | 0;
      states[atA] = a = next[(a << ROW_BITS) | (symbols[codes[atA] as number] as number)] as number;
      states[atB] = b = next[(b << ROW_BITS) | (symbols[codes[atB] as number] as number)] as number;
      states[atC] = c = next[(c << ROW_BITS) | (symbols[codes[atC] as number] as number)] as number;
      states[atD] = d = next[(d << ROW_BITS) | (symbols[codes[atD] as number] as number)] as number;
    }
  }

  /** A lane began without its past, which the automaton forgets within a few words. */
  function joinLane(from: number, length: number): void {
    for (let at = from; at < length; at++) {
      const row = (states[at - 1] as number) << ROW_BITS;
      const state = next[row | (symbols[codes[at] as number] as number)] as number;
      if (states[at] === state) return;
      states[at] = state;
    }
  }

  function findPlaces(length: number): number {
    let count = 0;
    let run = 1;
    for (let at = 0, own = codes[0] as number; at < length; at++) {
      const following = codes[at + 1] as number;
      const standing = standings[(following << 8) | own] as number;
      own = following;
      const runs = endings[((states[at] as number) << STANDING_BITS) | standing] as number;
      // Every place is written, and the count keeps the right ones.
      places[count] = at;
      count = (count + ((runs >> run) & 1)) | 0;
      run = ((run & ((standing - 1) >> 31)) + 1) | 0;
    }
    return count;
  }

  function scan(text: string): number {
    const length = bytes.write(text, 'latin1');
    codes[length] = 0;
    const width = Math.ceil(length / LANES);
    readLanes(width);
    for (let lane = 1; lane < LANES; lane++) joinLane(lane * width, length);
    return findPlaces(length);
  }
  return { codes, states, places, scan };
}
