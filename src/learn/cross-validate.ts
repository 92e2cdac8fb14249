import type { Example, LearningTask } from './classifier.ts';
import type { Outcome } from './confusion.ts';
import { pick, stratifiedFolds } from './folds.ts';
import { toClassifier } from './model.ts';
import { trainModel } from './train.ts';

export interface GroupedExample<Label extends string> extends Example<Label> {
  readonly group: string;
}

/**
 * Yields, fold by fold, how each example is read by a model that saw nothing of its group.
 * `background` examples are always trained on and never tested.
 */
export function* crossValidate<Label extends string>(
  task: LearningTask<Label>,
  examples: readonly GroupedExample<Label>[],
  background: readonly Example<Label>[],
  foldCount: number,
): Generator<Outcome[]> {
  for (const { training, testing } of stratifiedFolds(examples, foldCount)) {
    const model = trainModel(task, [...background, ...pick(examples, training)]);
    const classifier = toClassifier(task, model);
    yield pick(examples, testing).map(({ text, label }) => ({
      expected: label,
      found: classifier.classify(text).label,
    }));
  }
}

/** Cross-validation meets each text once a fold, and its terms need finding only once. */
export function rememberingFeatures<Label extends string>(
  task: LearningTask<Label>,
): LearningTask<Label> {
  const known = new Map<string, readonly string[]>();
  const features = (text: string): readonly string[] => {
    const terms = known.get(text) ?? task.features(text);
    known.set(text, terms);
    return terms;
  };
  return { ...task, features };
}
