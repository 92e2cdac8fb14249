// The rules are hundreds of small functions and patterns that each run a little. By default, V8
// spends a third of a short run on compiling them.
import { setFlagsFromString } from 'node:v8';
import { MEGABYTE } from '../../formats/limits.ts';
import type { Input } from './input/files.ts';

const FOR_ANY_RUN = [
  // Compiles a pattern once, and not first for the interpreter.
  '--no-regexp-tier-up',
  // What a batch allocates outlives a collection now and then, but never for long.
  '--no-allocation-site-pretenuring',
  '--no-parallel-scavenge',
];

/** Keeps the optimiser's work on each function small. */
const OPTIMISE_LIGHTLY = ['--max-inlined-bytecode-size-cumulative=150', '--no-turbo-loop-peeling'];

/**
 * Waits several times as long before optimising a function. By V8's major version (Node 20, 22
 * and 24), since it prints an error for a flag that it lacks.
 */
const OPTIMISE_LATER: Readonly<Record<string, readonly string[]>> = {
  11: ['--interrupt-budget=700000', '--ticks-before-optimization=1'],
  12: ['--invocation-count-for-turbofan=20000'],
  13: ['--invocation-count-for-turbofan=20000'],
};
/** On more input than this, optimising early and fully pays for itself. */
const SHORT_RUN_BYTES = 100 * MEGABYTE;

/** Changes no result. Only for a process that does nothing but extract. */
export function tuneEngine(inputs: readonly Input[]): void {
  const optimiseLater = OPTIMISE_LATER[parseInt(process.versions.v8, 10)];
  if (!optimiseLater) return;
  const bytes = inputs.reduce((sum, { size = Infinity }) => sum + size, 0);
  const forShortRun = bytes <= SHORT_RUN_BYTES ? [...OPTIMISE_LIGHTLY, ...optimiseLater] : [];
  for (const flag of [...FOR_ANY_RUN, ...forShortRun]) setFlagsFromString(flag);
}
