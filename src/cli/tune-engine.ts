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
  // The dearest compiler repays its cost soon only in the loops that see every character.
  '--invocation-count-for-turbofan=150000',
];

/** By default, the heap grows to four times what is live before it is collected. */
export const SPARE_MEMORY = '--heap-growing-percent=50';

/** That of Node 26. Another version prints an error for each flag that it lacks. */
const TESTED_V8 = '14.';

export function tuneEngine(...more: string[]): void {
  if (!process.versions.v8.startsWith(TESTED_V8)) return;
  // Loaded here, so that the other commands start without it.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  for (const flag of [...FLAGS, ...more]) setFlagsFromString(flag);
}
