// Seeks a few words in a whole document. It sees every character, so it looks up only the last
// three in a table, which is several times as fast as a pattern's own search.

export interface Sought {
  /** Every match holds one of these, in either case. A `?` is any character. */
  readonly trigrams: readonly string[];
  /** A sticky pattern, which is tried at the trigram's last character and looks around from there. */
  readonly pattern: RegExp;
  /** Whether the first match is enough. */
  readonly once: boolean;
}

/** The low bits of a character, which are the same for both cases of a letter. */
const BITS = 5;
const SYMBOL = (1 << BITS) - 1;
const TRIGRAM = (1 << (3 * BITS)) - 1;
/** Characters are read four at a time. */
const STRIDE = 4;
const BLOCK = 0x4000;

/** The first character is the lowest. */
function keysOf(trigram: string): number[] {
  const anySymbol = Array.from({ length: SYMBOL + 1 }, (_, symbol) => symbol);
  let keys = [0];
  for (const character of trigram.split('').reverse()) {
    const symbols = character === '?' ? anySymbol : [character.charCodeAt(0) & SYMBOL];
    keys = keys.flatMap((key) => symbols.map((symbol) => (key << BITS) | symbol));
  }
  return keys;
}

/** The symbols of four bytes, side by side. */
function toSymbols(bytes: number): number {
  const pairs = (bytes & 0x001f001f) | ((bytes >>> 3) & 0x03e003e0);
  return (pairs & 0x3ff) | ((pairs >>> 6) & 0xffc00);
}

/** For each of up to eight things sought, the spotter gives the ends of its matches, in order. */
export function compileSpotter(sought: readonly Sought[]): (text: string) => number[][] {
  const owners = new Uint8Array(TRIGRAM + 1);
  sought.forEach(({ trigrams }, index) => {
    for (const key of trigrams.flatMap(keysOf))
      owners[key] = (owners[key] as number) | (1 << index);
  });
  const bytes = Buffer.alloc(BLOCK);
  const view = new DataView(bytes.buffer);
  /** The symbols of the last six characters read. */
  let recent = 0;
  /** A bit for each thing still sought. */
  let wanted = 0;

  function tryPatterns(text: string, place: number, owner: number, ends: number[][]): void {
    for (let index = 0; owner >> index !== 0; index++) {
      if ((owner & (1 << index)) === 0) continue;
      const { pattern, once } = sought[index] as Sought;
      pattern.lastIndex = place;
      if (!pattern.test(text)) continue;
      ends[index]?.push(pattern.lastIndex);
      if (once) wanted &= ~(1 << index);
    }
  }

  function searchBlock(text: string, from: number, length: number, ends: number[][]): void {
    let symbols = recent;
    for (let index = 0; index < length; index += STRIDE) {
      symbols =
        (symbols >> (STRIDE * BITS)) | (toSymbols(view.getInt32(index, true)) << (2 * BITS));
      const isHit =
        (owners[symbols & TRIGRAM] as number) |
        (owners[(symbols >> BITS) & TRIGRAM] as number) |
        (owners[(symbols >> (2 * BITS)) & TRIGRAM] as number) |
        (owners[(symbols >> (3 * BITS)) & TRIGRAM] as number);
      if (isHit === 0) continue;
      for (let offset = 0; offset < STRIDE; offset++) {
        const owner = (owners[(symbols >> (offset * BITS)) & TRIGRAM] as number) & wanted;
        if (owner !== 0) tryPatterns(text, from + index + offset, owner, ends);
      }
    }
    recent = symbols;
  }

  return (text) => {
    const ends = sought.map((): number[] => []);
    recent = 0;
    wanted = -1;
    for (let from = 0; from < text.length; from += BLOCK) {
      searchBlock(text, from, bytes.write(text.slice(from, from + BLOCK), 'latin1'), ends);
    }
    return ends;
  };
}
