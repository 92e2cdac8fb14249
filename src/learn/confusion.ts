import { proportion, scoreCounts, type Estimate, type Scores } from './metrics.ts';

export interface Outcome {
  readonly expected: string;
  readonly found: string;
}

export interface Confusion {
  readonly labels: readonly string[];
  /** A row for each expected label and a column for each found one, in the order of `labels`. */
  readonly matrix: readonly (readonly number[])[];
  /** Each label against the rest. */
  readonly byLabel: readonly (Scores & { readonly label: string })[];
}

export function accuracyOf(outcomes: readonly Outcome[]): Estimate | null {
  const right = outcomes.filter(({ expected, found }) => expected === found);
  return proportion(right.length, outcomes.length);
}

/** Scores the labels that count as `isPositive` together. A wrong one is both a miss and a false alarm. */
export function scoreOutcomes(
  outcomes: readonly Outcome[],
  isPositive: (label: string) => boolean,
): Scores {
  const counts = { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
  let falseAlarms = 0;
  for (const { expected, found } of outcomes) {
    if (!isPositive(expected)) {
      if (isPositive(found)) falseAlarms += 1;
      else counts.trueNegatives += 1;
    } else if (found === expected) counts.truePositives += 1;
    else {
      counts.falseNegatives += 1;
      if (isPositive(found)) counts.falsePositives += 1;
    }
  }
  return {
    ...scoreCounts({ ...counts, falsePositives: counts.falsePositives + falseAlarms }),
    // Only texts that should give nothing bear on specificity.
    specificity: proportion(counts.trueNegatives, counts.trueNegatives + falseAlarms),
  };
}

export function confusionOf(outcomes: readonly Outcome[], labels: readonly string[]): Confusion {
  const matrix = labels.map((label) => {
    const row = outcomes.filter(({ expected }) => expected === label);
    return labels.map((column) => row.filter(({ found }) => found === column).length);
  });
  const byLabel = labels.map((label) => ({
    label,
    ...scoreOutcomes(outcomes, (other) => other === label),
  }));
  return { labels, matrix, byLabel };
}
