/** An Aho-Corasick automaton: one table look-up a character, however many words it seeks. */
export interface Automaton {
  /** The state that follows `state` on `symbol` is `next[state * width + symbol]`. */
  readonly next: Uint16Array;
  /** By state: the longest word that ends there, or `NO_WORD`. */
  readonly longest: Int16Array;
  /** By word: the next longest that ends wherever it does, or `NO_WORD`. */
  readonly shorter: Int16Array;
}

export const NO_WORD = -1;

function appendWord({ longest, shorter }: Automaton, state: number, word: number): void {
  let last = longest[state] as number;
  if (last === NO_WORD) {
    longest[state] = word;
    return;
  }
  while (shorter[last] !== NO_WORD) last = shorter[last] as number;
  shorter[last] = word;
}

/**
 * `symbolOf` gives a symbol below `width` for each character code. State 0 is the start, and the
 * states are numbered by depth, so that those which a text visits most lie together in memory.
 */
export function buildAutomaton(
  words: readonly string[],
  symbolOf: (code: number) => number,
  width: number,
): Automaton {
  const mostStates = words.join('').length + 1;
  const next = new Uint16Array(mostStates * width);
  const longest = new Int16Array(mostStates).fill(NO_WORD);
  const shorter = new Int16Array(words.length).fill(NO_WORD);
  const automaton = { next, longest, shorter };
  /** By state: its longest suffix that is also a state. */
  const suffixes = new Uint16Array(mostStates);
  /** By word: the state of its letters so far. */
  const reached = new Uint16Array(words.length);
  let states = 1;
  let unfinished = words.map((_, index) => index);
  for (let depth = 0, level = 0; level < states; depth++) {
    const nextLevel = states;
    // A state inherits its suffix's steps and words, and then adds its own steps.
    for (let state = Math.max(level, 1); state < nextLevel; state++) {
      const suffix = suffixes[state] as number;
      next.copyWithin(state * width, suffix * width, (suffix + 1) * width);
      appendWord(automaton, state, longest[suffix] as number);
    }
    unfinished = unfinished.filter((index) => {
      const word = words[index] as string;
      const cell = (reached[index] as number) * width + symbolOf(word.charCodeAt(depth));
      if ((next[cell] as number) < nextLevel) {
        suffixes[states] = next[cell] as number;
        next[cell] = states++;
      }
      reached[index] = next[cell] as number;
      if (depth + 1 === word.length) appendWord(automaton, next[cell] as number, index);
      return depth + 1 < word.length;
    });
    level = nextLevel;
  }
  return { next, longest: longest.subarray(0, states), shorter };
}
