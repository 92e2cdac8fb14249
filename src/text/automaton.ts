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

/** Breadth first, each state inherits from its longest suffix that is also a state. */
function linkSuffixes(automaton: Automaton, width: number): void {
  const { next, longest } = automaton;
  const suffixes = new Uint16Array(longest.length);
  const queue = [...next.subarray(0, width)].filter((state) => state > 0);
  for (const state of queue) {
    const suffix = suffixes[state] as number;
    appendWord(automaton, state, longest[suffix] as number);
    for (let symbol = 0; symbol < width; symbol++) {
      const own = next[state * width + symbol] as number;
      const inherited = next[suffix * width + symbol] as number;
      if (own === 0) {
        next[state * width + symbol] = inherited;
      } else {
        suffixes[own] = inherited;
        queue.push(own);
      }
    }
  }
}

/** Each word is a list of symbols below `width`. State 0 is the start. */
export function buildAutomaton(words: readonly (readonly number[])[], width: number): Automaton {
  const mostStates = words.reduce((sum, word) => sum + word.length, 1);
  const next = new Uint16Array(mostStates * width);
  const longest = new Int16Array(mostStates).fill(NO_WORD);
  const shorter = new Int16Array(words.length).fill(NO_WORD);
  const trie = { next, longest, shorter };
  let states = 1;
  words.forEach((word, index) => {
    let state = 0;
    for (const symbol of word) state = next[state * width + symbol] ||= states++;
    appendWord(trie, state, index);
  });
  linkSuffixes(trie, width);
  return { next, longest: longest.subarray(0, states), shorter };
}
