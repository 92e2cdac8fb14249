import { hash } from 'node:crypto';

/** Numbers in [0, 1), each hashed from the seed and its place, so that near seeds are unrelated. */
export function seededRandom(seed: number | string): () => number {
  let place = 0;
  return () => {
    place += 1;
    return hash('sha256', `${seed} ${place}`, 'buffer').readUInt32BE() / 2 ** 32;
  };
}

export interface Chance {
  /** True in that share of calls. */
  happens(share: number): boolean;
  /** A whole number; both ends can come up. */
  between(low: number, high: number): number;
  oneOf<T>(choices: readonly T[]): T;
  weighted<T extends string>(weights: Readonly<Record<T, number>>): T;
}

export function seededChance(seed: number | string): Chance {
  const random = seededRandom(seed);
  const between = (low: number, high: number): number =>
    low + Math.floor(random() * (high - low + 1));
  const oneOf = <T>(choices: readonly T[]): T => choices[between(0, choices.length - 1)] as T;
  return {
    happens: (share) => random() < share,
    between,
    oneOf,
    weighted: <T extends string>(weights: Readonly<Record<T, number>>) =>
      oneOf((Object.keys(weights) as T[]).flatMap((key) => Array<T>(weights[key]).fill(key))),
  };
}
