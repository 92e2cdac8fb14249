/** An Aho-Corasick automaton: one table look-up a character, however many words it seeks. */
export interface Automaton {
  /** The state that follows `state` on `symbol` is `next[state * width + symbol]`. */
  readonly next: Uint16Array;
  /** By state: the longest word that ends there, or `NO_WORD`. */
  readonly longest: Int16Array;
  /** By word: the next longest that ends wherever it does, or `NO_WORD`. */
  readonly shorter: Int16Array;
}

/** By state: the symbol that leads to it, its latest child, and the child that its parent had before. */
interface Family {
  readonly symbols: Uint8Array;
  readonly children: Uint16Array;
  readonly siblings: Uint16Array;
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
function linkSuffixes(automaton: Automaton, family: Family, width: number): void {
  const { next, longest } = automaton;
  const { symbols, children, siblings } = family;
  const suffixes = new Uint16Array(longest.length);
  const queue = [0];
  for (let head = 0; head < queue.length; head++) {
    const state = queue[head] as number;
    const suffix = suffixes[state] as number;
    if (state > 0) appendWord(automaton, state, longest[suffix] as number);
    next.copyWithin(state * width, suffix * width, (suffix + 1) * width);
    for (let child = children[state] as number; child > 0; child = siblings[child] as number) {
      const cell = state * width + (symbols[child] as number);
      if (state > 0) suffixes[child] = next[cell] as number;
      next[cell] = child;
      queue.push(child);
    }
  }
}

/** `symbolOf` gives a symbol below `width` for each character code. State 0 is the start. */
export function buildAutomaton(
  words: readonly string[],
  symbolOf: (code: number) => number,
  width: number,
): Automaton {
  const mostStates = words.join('').length + 1;
  const next = new Uint16Array(mostStates * width);
  const longest = new Int16Array(mostStates).fill(NO_WORD);
  const shorter = new Int16Array(words.length).fill(NO_WORD);
  const trie = { next, longest, shorter };
  const symbols = new Uint8Array(mostStates);
  const children = new Uint16Array(mostStates);
  const siblings = new Uint16Array(mostStates);
  let states = 1;
  words.forEach((word, index) => {
    let state = 0;
    for (let at = 0; at < word.length; at++) {
      const symbol = symbolOf(word.charCodeAt(at));
      const cell = state * width + symbol;
      if (next[cell] === 0) {
        symbols[states] = symbol;
        siblings[states] = children[state] as number;
        children[state] = next[cell] = states++;
      }
      state = next[cell] as number;
    }
    appendWord(trie, state, index);
  });
  linkSuffixes(trie, { symbols, children, siblings }, width);
  return { next, longest: longest.subarray(0, states), shorter };
}
