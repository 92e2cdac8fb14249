/** Turns the number of times that a term occurs in one text into its value. */
export type Weighting = (count: number) => number;

/** `Math.log` may differ in its last bit between Node versions, which would change a model file. */
const LOG_STEPS = 1024;
/** Keeps the products of a much repeated word finite. */
const HIGHEST_EXPONENT = 50;

export const WEIGHTINGS = {
  binary: () => 1,
  freq: (count) => count,
  logF: (count) => 1 + Math.round(Math.log(count) * LOG_STEPS) / LOG_STEPS,
  expF: (count) => Math.exp(Math.min(count, HIGHEST_EXPONENT)),
} as const satisfies Record<string, Weighting>;

/** The weighting of every model file. */
export const MODEL_WEIGHTING: Weighting = WEIGHTINGS.logF;

export function countOccurrences<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
