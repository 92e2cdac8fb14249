// Seeks a few words in a whole document. It sees every character, so it only looks up pairs of
// them in two tables, which is many times as fast as a pattern's own search.

export interface Sought {
  /** Every match holds one of these, in either case. A `?` is any character. */
  readonly trigrams: readonly string[];
  /** A sticky pattern, which is tried at the trigram's last character and looks around from there. */
  readonly pattern: RegExp;
  /** Whether the first match is enough. */
  readonly once: boolean;
}

/** The low bits of a character, which are the same for both cases of a letter. */
const SYMBOL = 0x1f;
const PAIR = 0x1f1f;
const ANY_SYMBOL = [...Array(SYMBOL + 1).keys()];
/** Characters are read four at a time. */
const STRIDE = 4;
const BLOCK = 0x4000;
/** A trigram ends on the first character of a pair or the second, and each way has half the bits. */
const HALF = 16;

/** By pair of characters. Two pairs in a row hold a trigram when their entries share a bit. */
interface Tables {
  readonly asEarlier: Int32Array;
  readonly asLater: Int32Array;
  /** For each thing sought, the bits of its trigrams. */
  readonly masks: readonly number[];
}

function mark(table: Int32Array, pair: string, bit: number): void {
  const [firsts = [], seconds = []] = pair
    .split('')
    .map((one) => (one === '?' ? ANY_SYMBOL : [one.charCodeAt(0) & SYMBOL]));
  for (const first of firsts) {
    for (const second of seconds) {
      const key = first | (second << 8);
      table[key] = (table[key] as number) | bit;
    }
  }
}

function compileTables(sought: readonly Sought[]): Tables {
  const asEarlier = new Int32Array(PAIR + 1);
  const asLater = new Int32Array(PAIR + 1);
  // Trigrams share a bit when they share the character that stands alone in its pair.
  const byLast = new Map<string, number>();
  const byFirst = new Map<string, number>();
  const masks = sought.map(({ trigrams }, owner) => {
    let mask = 0;
    for (const trigram of trigrams) {
      const low = 1 << byLast.getOrInsert(`${owner}${trigram[2]}`, byLast.size);
      const high = 1 << (HALF + byFirst.getOrInsert(`${owner}${trigram[0]}`, byFirst.size));
      mark(asEarlier, trigram.slice(0, 2), low);
      mark(asLater, `${trigram[2]}?`, low);
      mark(asEarlier, `?${trigram[0]}`, high);
      mark(asLater, trigram.slice(1), high);
      mask |= low | high;
    }
    return mask;
  });
  if (Math.max(byLast.size, byFirst.size) > HALF) throw new RangeError('Too many trigrams.');
  return { asEarlier, asLater, masks };
}

/** For each thing sought, the spotter gives the ends of its matches, in order. */
export function compileSpotter(sought: readonly Sought[]): (text: string) => number[][] {
  const { asEarlier, asLater, masks } = compileTables(sought);
  const bytes = Buffer.alloc(BLOCK);
  const view = new DataView(bytes.buffer);
  /** For each stride in which a trigram ends: its offset, and the bits shared at its two pairs. */
  const hits = new Int32Array(BLOCK);
  /** The entry of the pair that was read last. */
  let carried = 0;
  /** The bits of the things still sought. */
  let wanted = 0;

  function findHits(length: number): number {
    let earlier = carried;
    let count = 0;
    for (let at = 0; at < length; at += STRIDE) {
      const quad = view.getInt32(at, true);
      const first = quad & PAIR;
      const second = (quad >> HALF) & PAIR;
      const atFirst = earlier & (asLater[first] as number);
      const atSecond = (asEarlier[first] as number) & (asLater[second] as number);
      earlier = asEarlier[second] as number;
      if ((atFirst | atSecond) === 0) continue;
      hits[count++] = at;
      hits[count++] = atFirst;
      hits[count++] = atSecond;
    }
    carried = earlier;
    return count;
  }

  function tryPatterns(text: string, place: number, bits: number, ends: number[][]): void {
    for (let index = 0; index < masks.length; index++) {
      const mask = masks[index] as number;
      if ((bits & mask & wanted) === 0) continue;
      const { pattern, once } = sought[index] as Sought;
      pattern.lastIndex = place;
      if (!pattern.test(text)) continue;
      ends[index]?.push(pattern.lastIndex);
      if (once) wanted &= ~mask;
    }
  }

  function tryPair(text: string, place: number, bits: number, ends: number[][]): void {
    if ((bits & wanted) === 0) return;
    tryPatterns(text, place, bits & ~(-1 << HALF), ends);
    tryPatterns(text, place + 1, bits & (-1 << HALF), ends);
  }

  return (text) => {
    const ends = sought.map((): number[] => []);
    // A `?` may stand before the text.
    carried = asEarlier[0] as number;
    wanted = -1;
    for (let from = 0; from < text.length; from += BLOCK) {
      const count = findHits(bytes.write(text.slice(from, from + BLOCK), 'latin1'));
      for (let hit = 0; hit < count; hit += 3) {
        const place = from + (hits[hit] as number);
        tryPair(text, place, hits[hit + 1] as number, ends);
        tryPair(text, place + 2, hits[hit + 2] as number, ends);
      }
    }
    return ends;
  };
}
