// The first pass of the phrase finder: every place where a word may end. It sees each character
// of a document, so its loops are table look-ups and arithmetic, with no branch to mispredict.
import { buildAutomaton, NO_WORD, type Automaton } from './automaton.ts';

/** Valid until the next scan, which reuses the arrays. */
export interface Scan {
  /** The text's characters, and then a 0. */
  readonly codes: Uint16Array;
  /** By character: the automaton's step. */
  readonly steps: Uint16Array;
  /** For each place: its offset, and the letters since a gap (0 at a mark). */
  readonly ends: Int32Array;
  readonly runs: Int32Array;
  count: number;
}

interface Word {
  readonly letters: string;
  readonly endsWord: boolean;
}

export interface Scanner extends Omit<Automaton, 'next'> {
  readonly scan: (text: string) => Scan;
}

export const NEWLINE = 10;
export const SPACE = 32;
/** OCR confuses the characters of each group, as in "extraproslalic" and "rnarqins". */
const ALPHABET = 'ao0 b ce d f gq h ilt1 j k m nu p r s5 vy w x z 2 3 4'.split(' ');
/** Marks that may also be specks on the page, as in "semin:al". */
const SPECKS = '.,:;';
const GAPS = " \r\n'`~_^•/-\u00a0\u00ad\u00b7\u2010\u2011\u2019";

// Each character has a symbol: 0 if no word holds it, then the letters, then these two.
const FIRST_LETTER = 1;
const GAP = FIRST_LETTER + ALPHABET.length;
const MARK = GAP + 1;
const SYMBOL_BITS = 5;
const WIDTH = 1 << SYMBOL_BITS;
const SYMBOL = WIDTH - 1;

// Above its symbol stand a character's case, the cases that go on with its word, and whether it
// is a mark. Scans lose spaces, so "tumorLYMPH" has a word edge in it.
const LOWER = WIDTH;
const UPPER = WIDTH << 1;
const CASES = LOWER | UPPER;
const CASE_BITS = 2;
const MARK_SHIFT = SYMBOL_BITS + 2 * CASE_BITS;

// A step is the next state, above two bits that say whether something ends there.
const ENDS_ANYWHERE = 1;
const ENDS_AT_EDGE = 2;
export const STEP_BITS = 2;
const STATE = ~(ENDS_ANYWHERE | ENDS_AT_EDGE);
const TO_ROW = SYMBOL_BITS - STEP_BITS;
const MOST_STATES = 0x10000 >> STEP_BITS;
/** Longer texts get arrays of their own, so that one huge document leaves none behind. */
export const REUSED_LENGTH = 0x10000;
const LANES = 4;

export const isLower = (code: number): boolean => code >= 97 && code <= 122;
export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isUpper = (code: number): boolean => code >= 65 && code <= 90;

function traitTable(): Uint16Array {
  const traits = new Uint16Array(0x10000);
  for (const letter of ALPHABET.join('')) {
    const symbol = FIRST_LETTER + ALPHABET.findIndex((group) => group.includes(letter));
    const code = letter.charCodeAt(0);
    traits[code] = symbol;
    if (!isLower(code)) continue;
    traits[code] = symbol | LOWER | (LOWER << CASE_BITS);
    traits[letter.toUpperCase().charCodeAt(0)] = symbol | UPPER | (CASES << CASE_BITS);
  }
  for (const gap of GAPS + SPECKS) traits[gap.charCodeAt(0)] = GAP;
  return traits;
}

const TRAITS = traitTable();

export function isWordEdge(codes: Uint16Array, index: number): boolean {
  if (index === 0) return true;
  const before = TRAITS[codes[index - 1] as number] as number;
  return ((before >> CASE_BITS) & (TRAITS[codes[index] as number] as number) & CASES) === 0;
}

/** Whether the character may stand inside a word without counting. */
export function isGap(code: number): boolean {
  return TRAITS[code] === GAP;
}

export function isSpeck(code: number): boolean {
  return SPECKS.includes(String.fromCharCode(code));
}

/** Turns the automaton's states into steps, in place. A gap keeps the state. */
function toSteps({ next, longest, shorter }: Automaton, words: readonly Word[]): Uint16Array {
  const stepTo = Uint16Array.from(longest, (first, state) => {
    let step = state << STEP_BITS;
    for (let word = first; word !== NO_WORD; word = shorter[word] as number)
      step |= words[word]?.endsWord ? ENDS_AT_EDGE : ENDS_ANYWHERE;
    return step;
  });
  for (let cell = 0; cell < longest.length * WIDTH; cell++) {
    const isKept = (cell & SYMBOL) === GAP;
    next[cell] = isKept
      ? (cell >> SYMBOL_BITS) << STEP_BITS
      : (stepTo[next[cell] as number] as number);
  }
  return next;
}

function emptyScan(length: number): Scan {
  const [codes, steps] = [new Uint16Array(length + LANES), new Uint16Array(length + LANES)];
  return { codes, steps, ends: new Int32Array(length), runs: new Int32Array(length), count: 0 };
}

export function compileScan(words: readonly Word[], marks: readonly string[]): Scanner {
  const traits = TRAITS.slice();
  for (const mark of marks) {
    const code = mark.charCodeAt(0);
    traits[code] = (isGap(code) ? GAP : MARK) | (1 << MARK_SHIFT);
  }
  const symbols = new Uint8Array(traits.map((trait) => trait & SYMBOL));
  const symbolOf = (letter: string): number => symbols[letter.charCodeAt(0)] as number;
  const automaton = buildAutomaton(
    words.map(({ letters }) => letters.split('').map(symbolOf)),
    WIDTH,
  );
  const { longest, shorter } = automaton;
  if (longest.length > MOST_STATES) throw new RangeError('Too many phrases for one scanner.');
  const table = toSteps(automaton, words);
  const reused = emptyScan(REUSED_LENGTH);

  // The table outgrows the processor's cache, so four stretches wait for their look-ups together.
  // The lanes are written out so that their states stay in registers.
  function takeSteps({ codes, steps }: Scan, lane: number): void {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let index = 0; index < lane; index++) {
      let at = index;
      first = table[
        ((first & STATE) << TO_ROW) | (symbols[codes[at] as number] as number)
      ] as number;
      steps[at] = first;
      at += lane;
      second = table[
        ((second & STATE) << TO_ROW) | (symbols[codes[at] as number] as number)
      ] as number;
      steps[at] = second;
      at += lane;
      third = table[
        ((third & STATE) << TO_ROW) | (symbols[codes[at] as number] as number)
      ] as number;
      steps[at] = third;
      at += lane;
      fourth = table[
        ((fourth & STATE) << TO_ROW) | (symbols[codes[at] as number] as number)
      ] as number;
      steps[at] = fourth;
    }
  }

  /** A stretch may have begun inside a word, and is stepped again until its steps agree. */
  function joinLane({ codes, steps }: Scan, start: number, length: number): void {
    for (let index = start; index < length; index++) {
      const row = ((steps[index - 1] as number) & STATE) << TO_ROW;
      const step = table[row | (symbols[codes[index] as number] as number)] as number;
      if (step === steps[index]) return;
      steps[index] = step;
    }
  }

  function findEnds({ codes, steps, ends, runs }: Scan, length: number): number {
    let count = 0;
    let run = 0;
    let own = traits[codes[0] as number] as number;
    for (let end = 1; end <= length; end++) {
      const following = traits[codes[end] as number] as number;
      const step = steps[end - 1] as number;
      // The shifts spread a sign bit: all ones below GAP, and all ones at a word's edge.
      run = (run + 1) & (((own & SYMBOL) - GAP) >> 31);
      const atEdge = (((own >> CASE_BITS) & following & CASES) - 1) >> 31;
      // Every place is written, and the count keeps those where something ends.
      ends[count] = end;
      runs[count] = run;
      count += (step | ((step >> 1) & atEdge) | (own >> MARK_SHIFT)) & 1;
      own = following;
    }
    return count;
  }

  function scan(text: string): Scan {
    const { length } = text;
    const result = length > REUSED_LENGTH ? emptyScan(length) : reused;
    Buffer.from(result.codes.buffer).write(text, 'utf16le');
    result.codes[length] = 0;
    const lane = Math.ceil(length / LANES);
    takeSteps(result, lane);
    for (let start = lane; start < length; start += lane) joinLane(result, start, length);
    result.count = findEnds(result, length);
    return result;
  }
  return { scan, longest, shorter };
}
