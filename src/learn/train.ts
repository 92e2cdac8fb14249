import type { Example, LearningTask, Trainer } from './classifier.ts';
import type { LinearModel } from './model.ts';
import { trainPegasos } from './pegasos.ts';
import { trainSmo } from './smo.ts';
import { buildVocabulary, type Separator } from './vectors.ts';
import { countOccurrences, MODEL_WEIGHTING } from './weighting.ts';

/** Twice as many would take ml-svm ten times as long, so larger sets go to Pegasos. */
const MOST_SMO_EXAMPLES = 1200;
const WEIGHT_STEPS = 10_000;

export function trainerFor(task: LearningTask<string>, examples: number): Trainer {
  return examples <= MOST_SMO_EXAMPLES ? task.trainer : 'pegasos';
}

/** The same examples in the same order always give the same model. They need two labels or more. */
export function trainModel<Label extends string>(
  task: LearningTask<Label>,
  examples: readonly Example<Label>[],
): LinearModel<Label> {
  const counts = countOccurrences(examples.map(({ label }) => label));
  const labels = task.labels.filter((label) => counts.has(label));
  if (labels.length < 2) throw new RangeError(`Training "${task.name}" needs two labels or more.`);

  const documents = examples.map(({ text, label }) => ({ terms: task.features(text), label }));
  const vocabulary = buildVocabulary(documents.map(({ terms }) => terms));
  const rows = documents.map(({ terms, label }) => ({
    vector: vocabulary.vectorOf(terms, MODEL_WEIGHTING),
    label,
  }));
  const trainingRows = task.balanceClasses ? repeatRareLabels(rows, counts) : rows;
  const useSmo = trainerFor(task, trainingRows.length) === 'smo';

  const separate = (target: Label): Separator => {
    const samples = trainingRows.map(({ vector, label }) => ({
      vector,
      positive: label === target,
    }));
    return (useSmo ? trainSmo : trainPegasos)(samples, vocabulary.terms.length);
  };
  const separators =
    labels.length === 2 ? withOpposite(separate(labels[0] as Label)) : labels.map(separate);

  const weights = vocabulary.terms
    .map((term, index) => [term, separators.map((one) => round(one.weights[index] ?? 0))] as const)
    .filter(([, row]) => row.some((weight) => weight !== 0));
  return {
    labels,
    examples: labels.map((label) => counts.get(label) ?? 0),
    bias: separators.map(({ bias }) => round(bias)),
    weights: new Map(weights),
  };
}

/** Repeating an example weighs it as a cost would, but keeps each step of the descent small. */
function repeatRareLabels<Row extends { readonly label: string }>(
  rows: readonly Row[],
  counts: ReadonlyMap<string, number>,
): Row[] {
  const commonest = Math.max(...counts.values());
  return rows.flatMap((row) => {
    const repeats = Math.round(commonest / (counts.get(row.label) ?? commonest));
    return Array.from({ length: repeats }, () => row);
  });
}

function withOpposite(separator: Separator): Separator[] {
  const weights = separator.weights.map((weight) => -weight);
  return [separator, { weights, bias: -separator.bias }];
}

function round(weight: number): number {
  return Math.round(weight * WEIGHT_STEPS) / WEIGHT_STEPS;
}
