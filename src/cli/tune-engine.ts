// V8's settings for a process that does nothing but read documents. They change no result.
// The rules are hundreds of small functions and patterns that each run a little, and by default
// V8 spends a third of a short run on compiling them.

const FLAGS = [
  // Compiles each new pattern once, and not first for the interpreter. With the like-sounding
  // --no-regexp-tier-up, V8 crashes on a pattern that it has already interpreted.
  '--regexp-tier-up-ticks=0',
  // V8 takes a batch for lasting data, and then keeps each note's text until a full collection.
  '--no-allocation-site-pretenuring',
  // A batch leaves too little behind to be worth sharing among threads.
  '--no-parallel-scavenge',
  // With less inlining and copying, optimising costs half as much and the code runs as fast.
  '--max-inlined-bytecode-size-cumulative=150',
  '--no-turbo-loop-peeling',
];

/**
 * Waits several times as long before optimising a function. By V8's major version (Node 20, 22
 * and 24), since it prints an error for a flag that it lacks.
 */
const OPTIMISE_LATER: Readonly<Record<string, readonly string[]>> = {
  11: ['--interrupt-budget=700000', '--ticks-before-optimization=1'],
  12: ['--invocation-count-for-turbofan=20000'],
  13: ['--invocation-count-for-turbofan=20000'],
};

/** By default, the heap grows to four times what is live before it is collected. */
export const SPARE_MEMORY = '--heap-growing-percent=50';

const V8_VERSION = parseInt(process.versions.v8, 10);

function setFlags(flags: readonly string[]): void {
  // Loaded here, so that the other commands start without it.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  for (const flag of flags) setFlagsFromString(flag);
}

export function tuneEngine(...more: string[]): void {
  const optimiseLater = OPTIMISE_LATER[V8_VERSION];
  if (optimiseLater) setFlags([...FLAGS, ...optimiseLater, ...more]);
}

/** Node 20 has no compiler between its slowest and its dearest, so its timing matters most. */
export function paceOptimiser(pace: 'eager' | 'reluctant'): void {
  if (V8_VERSION === 11)
    setFlags([`--interrupt-budget=${pace === 'eager' ? 150_000 : 10_000_000}`]);
}
