import { loadModels } from '../../extract/models.ts';
import { UsageError } from '../errors.ts';
import { readLabelledFiles, type LabelledSet } from '../labels/labelled-file.ts';
import { siteModelFiles } from '../site-models.ts';
import { reportProblems } from '../terminal/problems.ts';
import { count } from '../terminal/tables.ts';
import { READER_NAMES, type EvaluateOptions } from './command.ts';
import { createReader } from './readers.ts';
import { formatReport, type ReaderScores } from './report.ts';
import { scoreDocuments } from './scorecard.ts';

const NO_LABELS =
  'There are no labels to score. Add "expect" to each line of JSONL, or give a CSV a column named after a finding, such as gleason, margin, smokingStatus or cancerDeath.';

export async function runEvaluate(
  files: readonly string[],
  options: EvaluateOptions,
): Promise<void> {
  const { reader, format, errors = false, exactCodes = false } = options;
  const models = loadModels(await siteModelFiles());
  const set = await readLabelledFiles(files);
  const documents = set.documents.filter(({ expect }) => Object.keys(expect).length > 0);
  noteOmissions(set);
  if (documents.length === 0) {
    return reportProblems(
      set.problems,
      set.problems.length > 0 ? 'Nothing was scored.' : NO_LABELS,
    );
  }

  const results = (reader === 'all' ? READER_NAMES : [reader])
    .map((name) => ({
      reader: name,
      keys: scoreDocuments(documents, createReader(name, models), { exactCodes }),
    }))
    .filter(({ keys }) => keys.length > 0);
  if (results.length === 0) {
    throw new UsageError(
      'The classifiers read margin, smokingStatus and cancerDeath, and none is labelled.',
    );
  }
  const report = format === 'json' ? formatJson : formatReport;
  console.log(report(documents.length, results, errors));
  if (set.problems.length > 0) reportProblems(set.problems, 'The scores leave these out.');
}

function noteOmissions({ ignored, emptyCells }: LabelledSet): void {
  if (ignored.size > 0) {
    console.error(`Not scored: ${[...ignored].map((name) => JSON.stringify(name)).join(', ')}.`);
  }
  if (emptyCells > 0) {
    const cells = count(emptyCells, 'empty cell');
    console.error(`Not scored: ${cells}. Write "none" where the text does not say.`);
  }
}

/** The errors quote patients' text, so they are left out unless asked for. */
function formatJson(
  documents: number,
  results: readonly ReaderScores[],
  listErrors: boolean,
): string {
  const readers = results.map(({ reader, keys }) => {
    const byKey = keys.map(({ key, errors, ...scores }) => [
      key,
      listErrors ? { ...scores, errors } : scores,
    ]);
    return [reader, Object.fromEntries(byKey)];
  });
  return JSON.stringify({ documents, ...Object.fromEntries(readers) }, undefined, 2);
}
