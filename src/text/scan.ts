// The first pass of the phrase finder: every place where a word may end. It sees each character
// of a document, so its loop is table look-ups and arithmetic, with no branch to mispredict.
import { AT_EDGE, GAP, MARK_AS_END, MARK_AS_GAP, SYMBOL_SHIFT, type Alphabet } from './alphabet.ts';
import { buildAutomaton, NO_WORD, type Automaton } from './automaton.ts';
import type { Spelling } from './spellings.ts';

export interface ScanTables extends Alphabet, Omit<Automaton, 'next'> {
  /** By state and symbol: the next state, above an `Ending`. */
  readonly steps: Uint16Array;
  readonly mostLetters: number;
}

/** Called for each stretch of the text, in order, with its offset and its part of `places`. */
export type PlaceReader = (offset: number, from: number, to: number) => void;

/** Each scan reuses the arrays. */
export interface Scanner {
  /** The text's characters, and then zeros. */
  readonly codes: Uint8Array;
  /** For each mark, and each letter at which a word may end: its offset, above its step. */
  readonly places: Int32Array;
  /** 1 if no word goes on after the character at an offset, or else 0. */
  readonly edgeAfter: (at: number) => number;
  readonly scan: (text: string, read: PlaceReader) => void;
}

/** With `AT_EDGE` added, a place has 2 or more. */
enum Ending {
  none,
  onlyAtEdge,
  anywhere,
}

const ENDING_BITS = 2;
const STEP_BITS = 16;
const ROW_BITS = 5;
const MOST_STATES = 1 << (STEP_BITS - ENDING_BITS);
const LANES = 4;
const WIDEST_LANE = 0x1000;
/** For the reads that run past the end of the text. */
const PADDING = 16;

export const offsetOf = (place: number): number => place >> STEP_BITS;
export const stateOf = (place: number): number => (place >> ENDING_BITS) & (MOST_STATES - 1);

export function compileScan(words: readonly Spelling[], alphabet: Alphabet): ScanTables {
  const { next, longest, shorter } = buildAutomaton(
    words.map(({ letters }) => letters),
    (code) => alphabet.symbols[code] as number,
    1 << ROW_BITS,
  );
  if (longest.length > MOST_STATES) throw new RangeError('Too many phrases for one scanner.');
  const stepTo = new Uint16Array(longest.length).map((_, state) => {
    let ending = Ending.none;
    for (let word = longest[state] as number; word !== NO_WORD; word = shorter[word] as number)
      ending = Math.max(ending, words[word]?.endsWord ? Ending.onlyAtEdge : Ending.anywhere);
    return (state << ENDING_BITS) | ending;
  });
  const steps = next.subarray(0, longest.length << ROW_BITS);
  for (let state = 0; state < longest.length; state++) {
    const row = state << ROW_BITS;
    for (let cell = row; cell < row + GAP; cell++)
      steps[cell] = stepTo[steps[cell] as number] as number;
    steps[row | GAP] = state << ENDING_BITS;
    steps[row | MARK_AS_GAP] = (state << ENDING_BITS) | Ending.anywhere;
    steps[row | MARK_AS_END] = Ending.anywhere;
  }
  const mostLetters = Math.max(...words.map(({ letters }) => letters.length));
  return { ...alphabet, steps, longest, shorter, mostLetters };
}

/** For texts of up to `room` characters. Arrays that never change are read twice as fast by V8. */
export function createScanner(tables: ScanTables, room: number): Scanner {
  const { steps, symbols, pairs, mostLetters } = tables;
  const codes = new Uint8Array(room + PADDING);
  const bytes = Buffer.from(codes.buffer);
  const view = new DataView(codes.buffer);
  const places = new Int32Array(LANES * WIDEST_LANE);
  /** By lane: its step, and where its part of `places` ends. */
  const laneSteps = new Int32Array(LANES);
  const laneEnds = new Int32Array(LANES);

  const pairAt = (at: number): number => pairs[view.getUint16(at, true)] as number;
  const advance = (step: number, pair: number): number =>
    steps[((step >> ENDING_BITS) << ROW_BITS) | (pair >> SYMBOL_SHIFT)] as number;
  const isPlace = (step: number, pair: number): number => ((step + pair) >> 1) & 1;

  /** Given the step at `from`. The automaton remembers no more letters than the longest word has. */
  function stepAt(end: number, from: number, stepAtFrom: number): number {
    let start = end;
    for (let letters = 0; start > from && letters < mostLetters;) {
      const symbol = symbols[codes[--start] as number];
      if (symbol === 0) break;
      letters += Number(symbol !== GAP);
    }
    let step = start === from ? stepAtFrom : 0;
    for (; start < end; start++) step = advance(step, pairAt(start));
    return step;
  }

  /** Each step waits for the one before, so four stretches of the text are read side by side. */
  function readLanes(start: number, width: number): void {
    let a = laneSteps[0] as number;
    let b = laneSteps[1] as number;
    let c = laneSteps[2] as number;
    let d = laneSteps[3] as number;
    let endA = 0;
    let endB = WIDEST_LANE;
    let endC = 2 * WIDEST_LANE;
    let endD = 3 * WIDEST_LANE;
    for (let offset = 0; offset < width; offset++) {
      // Every character is written as a place, and the count keeps the right ones.
      const tag = offset << STEP_BITS;
      let at = (start + offset) | 0;
      let pair = pairAt(at);
      places[endA] = tag | (a = advance(a, pair));
      endA = (endA + isPlace(a, pair)) | 0;
      pair = pairAt((at = (at + width) | 0));
      places[endB] = tag | (b = advance(b, pair));
      endB = (endB + isPlace(b, pair)) | 0;
      pair = pairAt((at = (at + width) | 0));
      places[endC] = tag | (c = advance(c, pair));
      endC = (endC + isPlace(c, pair)) | 0;
      pair = pairAt((at = (at + width) | 0));
      places[endD] = tag | (d = advance(d, pair));
      endD = (endD + isPlace(d, pair)) | 0;
    }
    laneSteps[0] = d;
    laneEnds[0] = endA;
    laneEnds[1] = endB;
    laneEnds[2] = endC;
    laneEnds[3] = endD;
  }

  function scan(text: string, read: PlaceReader): void {
    const length = bytes.write(text, 'latin1');
    codes.fill(0, length, length + PADDING);
    laneSteps[0] = 0;
    for (let start = 0; start < length; start += LANES * WIDEST_LANE) {
      const width = Math.min(Math.ceil((length - start) / LANES), WIDEST_LANE);
      for (let lane = 1, from = start; lane < LANES; lane++, from += width)
        laneSteps[lane] = stepAt(from + width, from, laneSteps[lane - 1] as number);
      readLanes(start, width);
      for (let lane = 0; lane < LANES; lane++)
        read(start + lane * width, lane * WIDEST_LANE, laneEnds[lane] as number);
    }
  }
  return { codes, places, edgeAfter: (at) => pairAt(at) & AT_EDGE, scan };
}
