import { formatConfusion, formatEstimate } from '../terminal/scores.ts';
import { count, formatTable } from '../terminal/tables.ts';
import type { Fit } from './fit.ts';

export interface Training extends Fit {
  readonly file: string;
  /** Appears in the version stamped on every finding that the model helps to read. */
  readonly fingerprint: string;
  readonly setting: string;
}

export function formatTraining(training: Training): string {
  const { task, examples, shippedExamples, folds, crossValidated, shippedModel } = training;
  const added = shippedExamples > 0 ? ` and ${count(shippedExamples, 'shipped sentence')}` : '';
  const accuracies = [
    ['on your examples', 'accuracy (95% interval)'],
    [`new model, ${folds}-fold cross-validation`, formatEstimate(crossValidated.accuracy)],
    ...(shippedModel ? [['shipped model', formatEstimate(shippedModel.accuracy)]] : []),
  ];
  return [
    `Trained the ${task} classifier on ${count(examples, 'example')}${added}.`,
    formatTable(accuracies),
    formatConfusion(crossValidated.confusion),
    ...cautionsOn(training),
    `Wrote model ${training.fingerprint}. It holds words from your texts, so protect it as you do them.
To use it, set ${training.setting}=${training.file}`,
  ].join('\n\n');
}

function cautionsOn({ crossValidated, shippedModel, shippedExamples }: Fit): string[] {
  const cautions: string[] = [];
  if ((shippedModel?.accuracy?.value ?? 0) > (crossValidated.accuracy?.value ?? 0)) {
    cautions.push('The shipped model reads your examples better than the new one does.');
  }
  const unseen = crossValidated.confusion.byLabel.filter(({ sensitivity }) => !sensitivity);
  if (shippedExamples === 0 && unseen.length > 0) {
    const names = unseen.map(({ label }) => label).join(' or ');
    cautions.push(`The model has seen no example of ${names}, and will never give that answer.`);
  }
  return cautions;
}
