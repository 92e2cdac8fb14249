// The rules are hundreds of small functions and patterns that each run a little. By default, V8
// spends a quarter of a short run on compiling them.
import { setFlagsFromString } from 'node:v8';

/** Compiles a pattern once, and not first for the interpreter. */
const PATTERNS_AT_ONCE = '--no-regexp-tier-up';

/**
 * By V8's major version (Node 20, 22 and 24), since it prints an error for a flag that it lacks.
 * The second flag waits a few times as long before optimising a function; more slows a long run.
 */
const FLAGS: Readonly<Record<string, readonly string[]>> = {
  11: [PATTERNS_AT_ONCE, '--interrupt-budget=300000'],
  12: [PATTERNS_AT_ONCE, '--invocation-count-for-turbofan=10000'],
  13: [PATTERNS_AT_ONCE, '--invocation-count-for-turbofan=10000'],
};

/** Changes no result. Only for a process that does nothing but extract. */
export function tuneEngine(): void {
  for (const flag of FLAGS[parseInt(process.versions.v8, 10)] ?? []) setFlagsFromString(flag);
}
