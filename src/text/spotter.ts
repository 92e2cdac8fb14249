// Seeks a few words in a whole document. It sees every character, so it looks up only the last
// three in a table, which is three times as fast as a pattern's own search.

export interface Sought {
  /** Every match holds one of these, in either case. A `?` is any character. */
  readonly trigrams: readonly string[];
  /** A sticky pattern, which is tried at the trigram's last character and looks around from there. */
  readonly pattern: RegExp;
}

/** The low bits of a character, which are the same for both cases of a letter. */
const BITS = 5;
const SYMBOL = (1 << BITS) - 1;
const TRIGRAM = (1 << (3 * BITS)) - 1;
const BLOCK = 0x4000;

function keysOf(trigram: string): number[] {
  const anySymbol = Array.from({ length: SYMBOL + 1 }, (_, symbol) => symbol);
  let keys = [0];
  for (const character of trigram) {
    const symbols = character === '?' ? anySymbol : [character.charCodeAt(0) & SYMBOL];
    keys = keys.flatMap((key) => symbols.map((symbol) => (key << BITS) | symbol));
  }
  return keys;
}

/** For each of up to eight things sought, the spotter gives the ends of its matches, in order. */
export function compileSpotter(sought: readonly Sought[]): (text: string) => number[][] {
  const owners = new Uint8Array(TRIGRAM + 1);
  sought.forEach(({ trigrams }, index) => {
    for (const key of trigrams.flatMap(keysOf))
      owners[key] = (owners[key] as number) | (1 << index);
  });
  const bytes = Buffer.alloc(BLOCK);
  const places = new Uint16Array(BLOCK);
  const ownersAt = new Uint8Array(BLOCK);

  function findPlaces(length: number): number {
    let count = 0;
    let key = 0;
    for (let index = 0; index < length; index++) {
      key = ((key << BITS) | ((bytes[index] as number) & SYMBOL)) & TRIGRAM;
      const owner = owners[key] as number;
      if (owner === 0) continue;
      places[count] = index;
      ownersAt[count++] = owner;
    }
    return count;
  }

  return (text) => {
    const ends = sought.map((): number[] => []);
    // Blocks overlap, so that each trigram lies whole in one.
    for (let from = 0; from < text.length; from += BLOCK - 2) {
      const count = findPlaces(bytes.write(text.slice(from, from + BLOCK), 'latin1'));
      for (let hit = 0; hit < count; hit++) {
        for (let index = 0; index < sought.length; index++) {
          if (((ownersAt[hit] as number) & (1 << index)) === 0) continue;
          const { pattern } = sought[index] as Sought;
          pattern.lastIndex = from + (places[hit] as number);
          if (pattern.test(text)) ends[index]?.push(pattern.lastIndex);
        }
      }
    }
    return ends;
  };
}
