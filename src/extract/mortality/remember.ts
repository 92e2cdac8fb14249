const MOST_WORDS = 50_000;

/** Keeps what `study` makes of each word or code, and starts afresh when it is full. */
export function remember<Value>(study: (word: string) => Value): (word: string) => Value {
  const known = new Map<string, Value>();
  const learn = (word: string): Value => {
    if (known.size >= MOST_WORDS) known.clear();
    return known.getOrInsertComputed(word, study);
  };
  return (word) => known.get(word) ?? learn(word);
}
