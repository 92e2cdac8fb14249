import { interruptAfterTimeLimit } from 'fast-check';

const seconds = Number(process.env.FUZZ_SECONDS);

/** Quick and the same each time. With `FUZZ_SECONDS`, a new seed runs for that long. */
export function seeded(seed: number, numRuns: number) {
  return seconds
    ? { numRuns: 2 ** 30, plugins: [interruptAfterTimeLimit(1000 * seconds)] }
    : { seed, numRuns };
}
