/** An estimate with its 95% confidence interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export interface Counts {
  readonly truePositives: number;
  readonly falsePositives: number;
  readonly falseNegatives: number;
  readonly trueNegatives: number;
}

/** A score is `null` where nothing was counted towards it, such as sensitivity with no positives. */
export interface Scores extends Counts {
  readonly sensitivity: Estimate | null;
  readonly specificity: Estimate | null;
  readonly precision: Estimate | null;
  readonly f1: Estimate | null;
}

const Z_95 = 1.959964;

/** Wilson's score interval, which stays honest for small sets and for shares near 0 or 1. */
export function proportion(successes: number, trials: number): Estimate | null {
  if (trials === 0) return null;
  const variance = (successes * (trials - successes)) / trials;
  const centre = successes + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt(variance + Z_95 ** 2 / 4);
  const scale = trials + Z_95 ** 2;
  return {
    value: successes / trials,
    low: successes === 0 ? 0 : (centre - spread) / scale,
    high: successes === trials ? 1 : (centre + spread) / scale,
  };
}

/** F1 rises with the proportion TP / (TP + FP + FN), so that proportion's interval carries over. */
function f1Of({ truePositives, falsePositives, falseNegatives }: Counts): Estimate | null {
  const overlap = proportion(truePositives, truePositives + falsePositives + falseNegatives);
  if (!overlap) return null;
  const toF1 = (share: number): number => (2 * share) / (1 + share);
  return { value: toF1(overlap.value), low: toF1(overlap.low), high: toF1(overlap.high) };
}

export function scoreCounts(counts: Counts): Scores {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = counts;
  return {
    ...counts,
    sensitivity: proportion(truePositives, truePositives + falseNegatives),
    specificity: proportion(trueNegatives, trueNegatives + falsePositives),
    precision: proportion(truePositives, truePositives + falsePositives),
    f1: f1Of(counts),
  };
}
