/** An Aho-Corasick automaton: one table look-up a character, however many words it seeks. */
export interface Automaton {
  /** The state that follows `state` on `symbol` is `next[state * width + symbol]`. */
  readonly next: Uint16Array;
  /** For each state, the indexes of the words that end there, longest first. */
  readonly endings: readonly (readonly number[])[];
}

/** Each word is a list of symbols below `width`. State 0 is the start. */
export function buildAutomaton(words: readonly (readonly number[])[], width: number): Automaton {
  const mostStates = words.reduce((sum, word) => sum + word.length, 1);
  const next = new Uint16Array(mostStates * width);
  const endings: number[][] = [[]];
  const branches: number[][] = [[]];

  words.forEach((word, index) => {
    let state = 0;
    for (const symbol of word) {
      const cell = state * width + symbol;
      if (next[cell] === 0) {
        next[cell] = endings.length;
        branches[state]?.push(symbol);
        endings.push([]);
        branches.push([]);
      }
      state = next[cell] ?? 0;
    }
    endings[state]?.push(index);
  });

  // Breadth first, each state inherits from its longest suffix that is also a state.
  const queue = (branches[0] ?? []).map((symbol) => ({ state: next[symbol] ?? 0, suffix: 0 }));
  for (const { state, suffix } of queue) {
    const row = state * width;
    const own = (branches[state] ?? []).map((symbol) => ({ symbol, to: next[row + symbol] ?? 0 }));
    next.copyWithin(row, suffix * width, (suffix + 1) * width);
    for (const { symbol, to } of own) {
      queue.push({ state: to, suffix: next[row + symbol] ?? 0 });
      next[row + symbol] = to;
    }
    endings[state]?.push(...(endings[suffix] ?? []));
  }
  return { next, endings };
}
