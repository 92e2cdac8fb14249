import type { Classifier } from '../../learn/classifier.ts';
import { accuracyOf, confusionOf, type Confusion, type Outcome } from '../../learn/confusion.ts';
import { crossValidate, rememberingFeatures } from '../../learn/cross-validate.ts';
import type { GroupedExample } from '../../learn/cross-validate.ts';
import type { Estimate } from '../../learn/metrics.ts';
import { formatModelFile } from '../../learn/model-file.ts';
import { trainerFor, trainModel } from '../../learn/train.ts';
import type { TrainOptions } from './command.ts';
import { groupOf } from './examples.ts';
import { showProgress } from './progress.ts';
import { readShippedExamples } from './shipped.ts';
import type { Target } from './targets.ts';

export interface Performance {
  readonly accuracy: Estimate | null;
  readonly confusion: Confusion;
}

export interface Fit {
  readonly task: string;
  readonly examples: number;
  readonly shippedExamples: number;
  readonly folds: number;
  readonly crossValidated: Performance;
  /** How the shipped model reads the same examples. */
  readonly shippedModel?: Performance;
}

export function fitModel(
  target: Target,
  examples: readonly GroupedExample<string>[],
  shippedModel: Classifier<string> | undefined,
  { folds, shipped }: TrainOptions,
): { fit: Fit; modelFile: string } {
  // The site's label wins over a shipped twin's, which would also give its test away.
  const siteGroups = new Set(examples.map(({ group }) => group));
  const background = (shipped && shippedModel ? readShippedExamples(target.task) : []).filter(
    ({ text }) => !siteGroups.has(groupOf(target, text)),
  );
  // Each fold is smaller than the whole, and must still be fitted as the whole will be.
  const trainer = trainerFor(target.task, background.length + examples.length);
  const task = rememberingFeatures({ ...target.task, trainer });

  const tested: Outcome[][] = [];
  for (const outcomes of crossValidate(task, examples, background, folds)) {
    tested.push(outcomes);
    showProgress('Fold', tested.length, folds);
  }
  const rate = (outcomes: readonly Outcome[]): Performance => ({
    accuracy: accuracyOf(outcomes),
    confusion: confusionOf(outcomes, task.labels),
  });
  const readBy = (model: Classifier<string>): Outcome[] =>
    examples.map(({ text, label }) => ({ expected: label, found: model.classify(text).label }));
  return {
    fit: {
      task: task.name,
      examples: examples.length,
      shippedExamples: background.length,
      folds,
      crossValidated: rate(tested.flat()),
      shippedModel: shippedModel && rate(readBy(shippedModel)),
    },
    modelFile: formatModelFile(task, trainModel(task, [...background, ...examples])),
  };
}
