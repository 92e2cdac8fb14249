// The first pass of the phrase finder: every place where a word may end. It sees each character
// of a document, so its loops are table look-ups and arithmetic, with no branch to mispredict.
import { GAP, Standing, STANDING, STANDING_BITS, type Alphabet } from './alphabet.ts';
import { buildAutomaton, NO_WORD, type Automaton } from './automaton.ts';
import type { Spelling } from './spellings.ts';

export interface ScanTables extends Automaton, Alphabet {
  /** By cell: a bit for each run of letters after which a word may end there. */
  readonly endings: Int8Array;
}

/** Each scan reuses the arrays. */
export interface Scanner {
  /** The text's characters, and then a 0. */
  readonly codes: Uint8Array;
  /** For each character: the automaton's state after it, above its standing. */
  readonly cells: Uint16Array;
  /** The offset of each mark, and of each letter at which a word may end. */
  readonly places: Int32Array;
  /** Gives the number of places. */
  readonly scan: (text: string) => number;
}

const ROW_BITS = 5;
const MOST_STATES = 0x10000 >> STANDING_BITS;
const LONGEST_COUNTED_RUN = 6;
const ANY_RUN = -1;
const LANES = 4;

function runsOf({ letters: { length }, startsWord }: Spelling): number {
  return startsWord && length <= LONGEST_COUNTED_RUN ? (2 << length) - 1 : ANY_RUN;
}

export function compileScan(words: readonly Spelling[], alphabet: Alphabet): ScanTables {
  const { next, longest, shorter } = buildAutomaton(
    words.map(({ letters }) => letters),
    (code) => alphabet.symbols[code] as number,
    1 << ROW_BITS,
  );
  if (longest.length > MOST_STATES) throw new RangeError('Too many phrases for one scanner.');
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
  return { ...alphabet, next, longest, shorter, endings };
}

/** For texts shorter than `room`. Arrays that never change are read twice as fast by V8. */
export function createScanner(tables: ScanTables, room: number): Scanner {
  const { next, pairs, endings } = tables;
  const codes = new Uint8Array(room + LANES);
  const bytes = Buffer.from(codes.buffer);
  const view = new DataView(codes.buffer);
  const cells = new Uint16Array(room + LANES);
  const places = new Int32Array(room);

  /** Each step waits for the one before, so four stretches of the text are read side by side. */
  function readLanes(width: number): void {
    for (let from = 0, a = 0, b = 0, c = 0, d = 0; from < width; from++) {
      let at = from;
      let pair = pairs[view.getUint16(at, true)] as number;
      a = next[(a << ROW_BITS) | (pair >> STANDING_BITS)] as number;
      cells[at] = (a << STANDING_BITS) | (pair & STANDING);
      pair = pairs[view.getUint16((at = (at + width) | 0), true)] as number;
      b = next[(b << ROW_BITS) | (pair >> STANDING_BITS)] as number;
      cells[at] = (b << STANDING_BITS) | (pair & STANDING);
      pair = pairs[view.getUint16((at = (at + width) | 0), true)] as number;
      c = next[(c << ROW_BITS) | (pair >> STANDING_BITS)] as number;
      cells[at] = (c << STANDING_BITS) | (pair & STANDING);
      pair = pairs[view.getUint16((at = (at + width) | 0), true)] as number;
      d = next[(d << ROW_BITS) | (pair >> STANDING_BITS)] as number;
      cells[at] = (d << STANDING_BITS) | (pair & STANDING);
    }
  }

  /** A lane began without its past, which the automaton forgets within a few words. */
  function joinLane(from: number, length: number): void {
    for (let at = from; at < length; at++) {
      const pair = pairs[view.getUint16(at, true)] as number;
      const row = ((cells[at - 1] as number) >> STANDING_BITS) << ROW_BITS;
      const state = next[row | (pair >> STANDING_BITS)] as number;
      if ((cells[at] as number) >> STANDING_BITS === state) return;
      cells[at] = (state << STANDING_BITS) | (pair & STANDING);
    }
  }

  function findPlaces(length: number): number {
    let count = 0;
    let run = 1;
    for (let at = 0; at < length; at++) {
      const cell = cells[at] as number;
      // Every place is written, and the count keeps the right ones.
      places[count] = at;
      count = (count + (((endings[cell] as number) >> run) & 1)) | 0;
      run = ((run & (((cell & STANDING) - 1) >> 31)) + 1) | 0;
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
  return { codes, cells, places, scan };
}
