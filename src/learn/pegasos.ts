import { seededRandom, shuffleInPlace } from './random.ts';
import { addScaled, dot, packRows, type Sample, type Separator } from './vectors.ts';

/** A large set repeats itself, and needs fewer passes to come as near the best hyperplane. */
const STEPS_WANTED = 1_000_000;
const FEWEST_EPOCHS = 10;
const MOST_EPOCHS = 200;

/**
 * Pegasos (Shalev-Shwartz, Singer and Srebro, 2007): stochastic subgradient descent on the hinge
 * loss, with λ = 1/n, which is an SVM with C = 1. At step t the weights equal the sum of all margin
 * violations so far over λt, so only that sum is kept and a step touches only the sample's terms.
 */
export function trainPegasos(
  samples: readonly Sample[],
  dimensions: number,
  steps = STEPS_WANTED,
): Separator {
  const wanted = Math.ceil(steps / samples.length);
  const epochs = Math.min(Math.max(wanted, FEWEST_EPOCHS), MOST_EPOCHS);
  // The last iterate still jumps with each sample, so the answer is the mean of the later epochs.
  const averagedEpochs = Math.floor(epochs / 2);
  const random = seededRandom();
  const order = Int32Array.from(samples.keys());
  const rows = packRows(samples.map(({ vector }) => vector));
  const signs = Int8Array.from(samples, ({ positive }) => (positive ? 1 : -1));
  const violations = new Float64Array(dimensions);
  const weights = new Float64Array(dimensions);
  let biasViolations = 0;
  let bias = 0;
  let step = 0;

  for (let epoch = 1; epoch <= epochs; epoch += 1) {
    shuffleInPlace(order, random);
    for (let turn = 0; turn < order.length; turn += 1) {
      const row = order[turn] as number;
      const sign = signs[row] as number;
      const start = rows.starts[row] as number;
      const end = rows.starts[row + 1] as number;
      const unscaledMargin = sign * (dot(violations, rows, start, end) + biasViolations);
      if (unscaledMargin * samples.length <= step) {
        addScaled(violations, rows, sign, start, end);
        biasViolations += sign;
      }
      step += 1;
    }
    if (epoch <= epochs - averagedEpochs) continue;
    const share = 1 / (epoch * averagedEpochs);
    for (let term = 0; term < dimensions; term += 1) {
      weights[term] = (weights[term] ?? 0) + share * (violations[term] ?? 0);
    }
    bias += share * biasViolations;
  }
  return { weights, bias };
}
