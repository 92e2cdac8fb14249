import { createHash } from 'node:crypto';

/** Numbers in [0, 1), each hashed from the seed and its place, so that near seeds are unrelated. */
export function seededRandom(seed: number | string): () => number {
  let place = 0;
  return () => {
    place += 1;
    return createHash('sha256').update(`${seed} ${place}`).digest().readUInt32BE() / 2 ** 32;
  };
}
