// The first pass of the phrase finder: every place where a word may end. It sees each character
// of a document, so its loop is table look-ups and arithmetic, with no branch to mispredict.
import { buildAutomaton } from './automaton.ts';

/** Valid until the next scan, which reuses the arrays. */
export interface Scan {
  /** The text's characters, and then a 0. */
  readonly codes: Uint16Array;
  /** By character: 1 if it may stand inside a word without counting. */
  readonly isGap: Uint8Array;
  /** For each place: its offset, the automaton's state, and the letters since a gap (0 at a mark). */
  readonly ends: Int32Array;
  readonly states: Uint16Array;
  readonly runs: Int32Array;
  count: number;
}

interface Word {
  readonly letters: string;
  readonly endsWord: boolean;
}

export interface Scanner {
  readonly scan: (text: string) => Scan;
  /** For each state, the indexes of the words that end there, longest first. */
  readonly endings: readonly (readonly number[])[];
}

export const NEWLINE = 10;
const ALPHABET = 'abcdefghijkmnopqrsuvwxyz01234';
/** OCR confuses these, as in "extraproslalic". */
const READ_AS_I = 'lt';
const GAPS = " \r'`/-\u00a0\u00ad\u00b7\u2010\u2011\u2019";

// Each character has a symbol: 0 if no word holds it, then the letters, then these three.
const FIRST_LETTER = 1;
const GAP = FIRST_LETTER + ALPHABET.length;
const LINE_BREAK = GAP + 1;
const MARK = GAP + 2;
const WIDTH = MARK + 1;

// A step is the next state, above two bits that say whether something ends there.
const ENDS_ANYWHERE = 1;
const ENDS_AT_EDGE = 2;
const STEP_BITS = 2;
const MOST_STATES = 0x10000 >> STEP_BITS;
/** Longer texts get arrays of their own, so that one huge document leaves none behind. */
const REUSED_LENGTH = 0x10000;

export const isLower = (code: number): boolean => code >= 97 && code <= 122;
export const isUpper = (code: number): boolean => code >= 65 && code <= 90;

// A character's traits: its own case, and above that the cases that go on with its word.
// Scans lose spaces, so "tumorLYMPH" has a word edge in it.
const LOWER = 1;
const UPPER = 2;
const CASE_BITS = 2;
const TRAITS = new Uint8Array(0x10000)
  .fill(LOWER | (LOWER << CASE_BITS), 97, 123)
  .fill(UPPER | ((LOWER | UPPER) << CASE_BITS), 65, 91);

function sharedCase(before: number, after: number): number {
  return ((TRAITS[before] as number) >> CASE_BITS) & (TRAITS[after] as number);
}

export function isWordEdge(codes: Uint16Array, index: number): boolean {
  return index === 0 || sharedCase(codes[index - 1] as number, codes[index] as number) === 0;
}

function symbolTable(marks: readonly string[]): Uint8Array {
  const symbols = new Uint8Array(0x10000);
  for (const letter of ALPHABET + READ_AS_I) {
    const symbol = FIRST_LETTER + ALPHABET.indexOf(READ_AS_I.includes(letter) ? 'i' : letter);
    symbols[letter.charCodeAt(0)] = symbol;
    symbols[letter.toUpperCase().charCodeAt(0)] = symbol;
  }
  for (const gap of GAPS) symbols[gap.charCodeAt(0)] = GAP;
  for (const mark of marks) symbols[mark.charCodeAt(0)] = mark === '\n' ? LINE_BREAK : MARK;
  return symbols;
}

/** Turns the automaton's states into steps, in place. A gap or a line break keeps the state. */
function toSteps(next: Uint16Array, flags: readonly number[]): Uint16Array {
  for (let state = 0; state < flags.length; state++) {
    const row = state * WIDTH;
    for (let cell = row; cell < row + GAP; cell++) {
      const to = next[cell] as number;
      next[cell] = (to << STEP_BITS) | (flags[to] as number);
    }
    next[row + GAP] = state << STEP_BITS;
    next[row + LINE_BREAK] = (state << STEP_BITS) | ENDS_ANYWHERE;
    next[row + MARK] = ENDS_ANYWHERE;
  }
  return next;
}

function emptyScan(length: number, isGap: Uint8Array): Scan {
  const codes = new Uint16Array(length + 1);
  const [ends, runs] = [new Int32Array(length), new Int32Array(length)];
  return { codes, isGap, ends, states: new Uint16Array(length), runs, count: 0 };
}

function findEnds(scan: Scan, length: number, symbols: Uint8Array, steps: Uint16Array): number {
  const { codes, ends, states, runs } = scan;
  let count = 0;
  let state = 0;
  let run = 0;
  for (let index = 0; index < length; index++) {
    const code = codes[index] as number;
    const symbol = symbols[code] as number;
    const step = steps[Math.imul(state, WIDTH) + symbol] as number;
    state = step >> STEP_BITS;
    // The shifts spread a sign bit: all ones below GAP, and all ones at a word's edge.
    run = (run + 1) & ((symbol - GAP) >> 31);

    const atEdge = (sharedCase(code, codes[index + 1] as number) - 1) >> 31;
    // Every place is written, and the count keeps those where something ends.
    ends[count] = index + 1;
    states[count] = state;
    runs[count] = run;
    count += (step | ((step >> 1) & atEdge)) & 1;
  }
  return count;
}

export function compileScan(words: readonly Word[], marks: readonly string[]): Scanner {
  const symbols = symbolTable(marks);
  const spelt = words.map(({ letters }) =>
    Array.from(letters, (letter) => symbols[letter.charCodeAt(0)] as number),
  );
  const { next, endings } = buildAutomaton(spelt, WIDTH);
  if (endings.length > MOST_STATES) throw new RangeError('Too many phrases for one scanner.');
  const addFlag = (flags: number, index: number): number =>
    flags | (words[index]?.endsWord ? ENDS_AT_EDGE : ENDS_ANYWHERE);
  const steps = toSteps(
    next,
    endings.map((ending) => ending.reduce(addFlag, 0)),
  );
  const isGap = new Uint8Array(0x10000);
  for (const gap of `${GAPS}\n`) isGap[gap.charCodeAt(0)] = 1;
  const reused = emptyScan(REUSED_LENGTH, isGap);

  function scan(text: string): Scan {
    const result = text.length > REUSED_LENGTH ? emptyScan(text.length, isGap) : reused;
    Buffer.from(result.codes.buffer).write(text, 'utf16le');
    result.codes[text.length] = 0;
    result.count = findEnds(result, text.length, symbols, steps);
    return result;
  }
  return { scan, endings };
}
