import { resolve } from 'node:path';
import { loadModels, MODEL_SETTINGS } from '../../extract/models.ts';
import type { GroupedExample } from '../../learn/cross-validate.ts';
import { fingerprintOf } from '../../learn/load-model.ts';
import { UsageError } from '../errors.ts';
import { readLabelledFiles } from '../labels/labelled-file.ts';
import { writeWhole } from '../output-file.ts';
import { siteModelFiles } from '../site-models.ts';
import { reportProblems } from '../terminal/problems.ts';
import { count } from '../terminal/tables.ts';
import type { TrainOptions } from './command.ts';
import { compareClassifiers } from './compare/compare.ts';
import { formatComparison } from './compare/report.ts';
import { collectExamples, findShortage, inferTarget, type TrainingSet } from './examples.ts';
import { fitModel } from './fit.ts';
import { checkOutput } from './output.ts';
import { formatTraining } from './report.ts';
import { TARGETS, type Target } from './targets.ts';

type Examples = readonly GroupedExample<string>[];

/** A model fitted to part of a file would pass for a whole one, so any bad row stops the command. */
const STOPPED = 'Nothing was trained.';

export async function runTrain(files: readonly string[], options: TrainOptions): Promise<void> {
  const task = options.task ?? (options.compare ? 'cancer-death' : undefined);
  if (options.compare && task !== 'cancer-death') {
    throw new UsageError('--compare studies death certificates, so its task is cancer-death.');
  }
  const { documents, problems } = await readLabelledFiles(files);
  if (problems.length > 0) return reportProblems(problems, STOPPED);

  const target = task ? TARGETS[task] : inferTarget(documents);
  const set = collectExamples(target, documents);
  if (set.problems.length > 0) return reportProblems(set.problems, STOPPED);
  noteOmissions(target, set);
  const shortage = findShortage(target, set.examples, options.folds);
  if (shortage) return reportProblems([], shortage);

  if (options.compare) await compare(set.examples, options);
  else await train(target, set.examples, options);
}

function noteOmissions({ key }: Target, { unlabelled, unplaced }: TrainingSet): void {
  if (unlabelled > 0) console.error(`Left out ${count(unlabelled, 'row')} with no ${key} label.`);
  if (unplaced > 0) {
    console.error(
      `Left out ${count(unplaced, 'document')} in which no sentence could be tied to the label. To teach those, give the deciding sentence as a row with "text" and "label".`,
    );
  }
}

async function train(target: Target, examples: Examples, options: TrainOptions): Promise<void> {
  const file = resolve(options.out ?? `${target.task.name}-model.json`);
  checkOutput(file, options.force ?? false);
  const { fit, modelFile } = fitModel(target, examples, loadModels()[target.model], options);
  await writeWhole(file, [modelFile]);
  const setting = MODEL_SETTINGS[target.model];
  print({ ...fit, file, fingerprint: fingerprintOf(modelFile), setting }, formatTraining, options);
}

async function compare(certificates: Examples, options: TrainOptions): Promise<void> {
  const { neoplasmTerms } = await siteModelFiles();
  const lexicon = loadModels({ neoplasmTerms }).neoplasmTerms;
  print(compareClassifiers(certificates, options.folds, lexicon), formatComparison, options);
}

function print<Report>(
  report: Report,
  toTable: (report: Report) => string,
  { format }: TrainOptions,
): void {
  console.log(format === 'json' ? JSON.stringify(report, undefined, 2) : toTable(report));
}
