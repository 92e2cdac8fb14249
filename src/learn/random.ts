/** Gives numbers in [0, 1). */
export type Random = () => number;

const SEED = 1;
const MULTIPLIER = 1_664_525;
const INCREMENT = 1_013_904_223;

/** A linear congruential generator: integer arithmetic gives every machine the same sequence. */
export function seededRandom(): Random {
  let state = SEED;
  return () => {
    state = (Math.imul(state, MULTIPLIER) + INCREMENT) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

export function shuffleInPlace(indexes: Int32Array, random: Random): void {
  for (let last = indexes.length - 1; last > 0; last -= 1) {
    const other = Math.floor(random() * (last + 1));
    const moved = indexes[last] ?? 0;
    indexes[last] = indexes[other] ?? 0;
    indexes[other] = moved;
  }
}
