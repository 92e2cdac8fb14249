// The rules are hundreds of small functions and patterns that each run a little. By default, V8
// spends a quarter of a short run on compiling them.
import { setFlagsFromString } from 'node:v8';
import { MEGABYTE } from '../../formats/limits.ts';
import type { Input } from './input/files.ts';

/** Compiles a pattern once, and not first for the interpreter. */
const PATTERNS_AT_ONCE = '--no-regexp-tier-up';

/**
 * Waits about ten times as long before optimising a function. By V8's major version (Node 20, 22
 * and 24), since it prints an error for a flag that it lacks.
 */
const OPTIMISE_LATER: Readonly<Record<string, string>> = {
  11: '--interrupt-budget=800000',
  12: '--invocation-count-for-turbofan=20000',
  13: '--invocation-count-for-turbofan=20000',
};
/** On more input than this, optimising early pays for itself. */
const SHORT_RUN_BYTES = 100 * MEGABYTE;

/** Changes no result. Only for a process that does nothing but extract. */
export function tuneEngine(inputs: readonly Input[]): void {
  const optimiseLater = OPTIMISE_LATER[parseInt(process.versions.v8, 10)];
  if (!optimiseLater) return;
  setFlagsFromString(PATTERNS_AT_ONCE);
  const bytes = inputs.reduce((sum, { size = Infinity }) => sum + size, 0);
  if (bytes <= SHORT_RUN_BYTES) setFlagsFromString(optimiseLater);
}
