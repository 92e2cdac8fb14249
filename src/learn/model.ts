import type { Classifier, LearningTask, Prediction } from './classifier.ts';
import { MODEL_WEIGHTING } from './weighting.ts';

/** One linear SVM a label, each trained against the rest. Every list is in the order of `labels`. */
export interface LinearModel<Label extends string> {
  readonly labels: readonly Label[];
  /** How many training examples each label had. */
  readonly examples: readonly number[];
  readonly bias: readonly number[];
  readonly weights: ReadonlyMap<string, readonly number[]>;
}

export function toClassifier<Label extends string>(
  task: LearningTask<Label>,
  model: LinearModel<Label>,
): Classifier<Label> {
  return { classify: (text) => pickLabel(model.labels, scoreTerms(model, task.features(text))) };
}

function scoreTerms(model: LinearModel<string>, terms: readonly string[]): number[] {
  const scores = model.bias.slice();
  const counts = new Map<readonly number[], number>();
  for (const term of terms) {
    const weights = model.weights.get(term);
    if (weights) counts.set(weights, (counts.get(weights) ?? 0) + 1);
  }
  counts.forEach((count, weights) => {
    const value = MODEL_WEIGHTING(count);
    for (let column = 0; column < scores.length; column++)
      scores[column] = (scores[column] as number) + (weights[column] as number) * value;
  });
  return scores;
}

/** The margin is half the winner's lead, which for two labels is the usual SVM output. */
function pickLabel<Label extends string>(
  labels: readonly Label[],
  scores: readonly number[],
): Prediction<Label> {
  const best = Math.max(...scores);
  const winner = scores.indexOf(best);
  const runnerUp = Math.max(...scores.toSpliced(winner, 1));
  return { label: labels[winner] as Label, margin: (best - runnerUp) / 2 };
}
