import { InvalidArgumentError, Option, type Command } from 'commander';
import { reportFormat } from '../evaluate/command.ts';

export const TASK_NAMES = ['margin', 'smoking', 'cancer-death'] as const;
export type TaskName = (typeof TASK_NAMES)[number];

export interface TrainOptions {
  readonly task?: TaskName;
  readonly out?: string;
  readonly force?: boolean;
  readonly shipped: boolean;
  readonly folds: number;
  readonly compare?: boolean;
  readonly format: 'table' | 'json';
}

const MOST_FOLDS = 20;

export function defineTrain(command: Command): void {
  const task = new Option('--task <task>', 'what to learn, when the labels do not show it');
  const compare = new Option(
    '--compare',
    'write no model; rank 160 classifiers, feature sets and weightings on death certificates',
  );
  command
    .description("fit a classifier to a site's labelled sentences or documents")
    .argument('<files...>', 'labelled JSONL or CSV files')
    .addOption(task.choices(TASK_NAMES))
    .option('--out <file>', 'where to write the model (default: TASK-model.json)')
    .option('--force', 'replace that file if it exists')
    .option('--no-shipped', "learn from these files alone, without Gleaner's own sentences")
    .option('--folds <count>', 'folds of cross-validation', parseFolds, 10)
    .addOption(compare.conflicts(['out', 'force']))
    .addOption(reportFormat())
    .action(async (files: string[], options: TrainOptions) => {
      const { runTrain } = await import('./run.ts');
      await runTrain(files, options);
    });
}

function parseFolds(text: string): number {
  const folds = Number(text);
  if (Number.isInteger(folds) && folds >= 2 && folds <= MOST_FOLDS) return folds;
  throw new InvalidArgumentError(`Give a whole number from 2 to ${MOST_FOLDS}.`);
}
