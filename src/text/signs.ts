// A large pattern tries each of its alternatives at every word. Most need words that few sentences
// have, so one pass notes which stems a text holds, and a pattern runs only beside one of its own.
import { buildAutomaton, NO_WORD } from './automaton.ts';

/** Lower-case text, with the `signsIn` it or in a longer text that it is cut from. */
export interface Signed {
  readonly text: string;
  readonly signs: number;
}

const LETTERS = 26;
const BEFORE_A = 96;
const EDGE = 0;
const WIDTH = LETTERS + 1;
/** Beyond this many, gates share bits, which only opens them more often. */
const BITS = 32;

const SYMBOLS = new Uint8Array(0x10000);
for (let letter = 1; letter <= LETTERS; letter++) SYMBOLS[BEFORE_A + letter] = letter;

const gates: Gate[] = [];
let scan: ((text: string) => number) | undefined;

export class Gate {
  private readonly bit = 1 << (gates.length % BITS);
  readonly stems: readonly string[];

  /**
   * Every match of the pattern must hold one of the stems. A stem is a single digit or mark, or
   * else letters, in which `_` stands for a word's edge with all that lies between two words.
   */
  constructor(
    readonly pattern: RegExp,
    stems: string,
  ) {
    this.stems = stems.trim().split(/\s+/);
    gates.push(this);
    scan = undefined;
  }

  opensFor(signs: number): boolean {
    return (signs & this.bit) !== 0;
  }

  test({ text, signs }: Signed): boolean {
    return (signs & this.bit) !== 0 && this.pattern.test(text);
  }

  exec({ text, signs }: Signed): RegExpExecArray | null {
    return (signs & this.bit) === 0 ? null : this.pattern.exec(text);
  }
}

export function allGates(): readonly Gate[] {
  return gates;
}

function compileScan(): (text: string) => number {
  const signsOfMark = new Int32Array(0x10000);
  const words: string[] = [];
  const bits: number[] = [];
  gates.forEach(({ stems }, index) => {
    const bit = 1 << (index % BITS);
    stems.forEach((stem) => {
      const code = stem.charCodeAt(0);
      if (stem.length === 1) signsOfMark[code] = (signsOfMark[code] as number) | bit;
      else bits[words.push(stem) - 1] = bit;
    });
  });
  const { next, longest, shorter } = buildAutomaton(
    words,
    (code) => SYMBOLS[code] as number,
    WIDTH,
  );
  const signsOfWord = (word: number): number =>
    word === NO_WORD ? 0 : (bits[word] as number) | signsOfWord(shorter[word] as number);
  const signsOfState = new Int32Array(longest).map(signsOfWord);
  // All that lies between two words is one edge.
  for (let cell = EDGE; cell < longest.length * WIDTH; cell += WIDTH) {
    const afterEdge = next[cell] as number;
    next[afterEdge * WIDTH + EDGE] = afterEdge;
  }

  return (text) => {
    let state = next[EDGE] as number;
    let signs = 0;
    for (let index = 0; index <= text.length; index++) {
      const code = index < text.length ? text.charCodeAt(index) : 0;
      state = next[state * WIDTH + (SYMBOLS[code] as number)] as number;
      signs |= (signsOfState[state] as number) | (signsOfMark[code] as number);
    }
    return signs;
  };
}

/** A set of bits that says which gates the text opens. */
export function signsIn(text: string): number {
  scan ??= compileScan();
  return scan(text);
}
