import type { Classifier, LearningTask, Prediction } from './classifier.ts';
import { countOccurrences, MODEL_WEIGHTING } from './weighting.ts';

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
  const scores = [...model.bias];
  for (const [term, count] of countOccurrences(terms)) {
    const value = MODEL_WEIGHTING(count);
    model.weights.get(term)?.forEach((weight, column) => {
      scores[column] = (scores[column] ?? 0) + weight * value;
    });
  }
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
