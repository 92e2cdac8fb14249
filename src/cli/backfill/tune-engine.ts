import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // V8 takes a batch for lasting data, and then keeps each note's text until a full collection.
  '--no-allocation-site-pretenuring',
  // The run's own threads keep the cores busy, so helpers only take turns with them.
  '--no-parallel-scavenge',
  // Each thread optimises the same code anew. With less inlining, that costs less and runs as fast.
  '--max-inlined-bytecode-size-cumulative=400',
];

/** Changes no result. Only for a process that does nothing but a backfill. */
export function tuneEngine(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}
