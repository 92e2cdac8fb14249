import { setFlagsFromString } from 'node:v8';

/**
 * The rules are hundreds of small functions and patterns that each run a little. V8's defaults
 * spend a quarter of a run on compiling them, and twice over.
 */
const FLAGS = [
  // Straight to machine code, without a turn in the interpreter.
  '--no-regexp-tier-up',
  // Less inlining, which compiles each helper again for every caller.
  '--max-inlined-bytecode-size-cumulative=200',
];

/** By V8's major version, since it prints an error for a flag that it lacks. */
const FLAGS_OF: Readonly<Record<string, readonly string[]>> = {
  // Node 20, 22 and 24. Each waits longer before it optimises a function.
  11: [...FLAGS, '--interrupt-budget=800000'],
  12: [...FLAGS, '--invocation-count-for-turbofan=20000'],
  13: [...FLAGS, '--invocation-count-for-turbofan=20000'],
};

/** Changes no result. Only for a process that does nothing but extract. */
export function tuneEngine(): void {
  for (const flag of FLAGS_OF[parseInt(process.versions.v8, 10)] ?? []) setFlagsFromString(flag);
}
