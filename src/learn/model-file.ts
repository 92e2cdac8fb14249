import type { LearningTask } from './classifier.ts';
import type { LinearModel } from './model.ts';

const FORMAT = 'gleaner-model';
/** Raised whenever the layout of the file, or the way that its weights are applied, changes. */
const FORMAT_VERSION = 1;
const RETRAIN = 'Train it again with "gleaner train".';

export class ModelFileError extends Error {
  override readonly name = 'ModelFileError';
  readonly path: string;

  constructor(path: string, problem: string, options?: ErrorOptions) {
    super(`The model file ${path} ${problem}`, options);
    this.path = path;
  }
}

/** One term a line, so that a change to a model can be read in a diff. */
export function formatModelFile<Label extends string>(
  task: LearningTask<Label>,
  { labels, examples, bias, weights }: LinearModel<Label>,
): string {
  const header = {
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    task: task.name,
    featureVersion: task.featureVersion,
    labels,
    examples,
    bias,
  };
  const fields = Object.entries(header).map(
    ([key, value]) => `"${key}": ${JSON.stringify(value)},`,
  );
  const rows = [...weights].map((row) => JSON.stringify(row));
  return ['{', ...fields, '"weights": [', rows.join(',\n'), ']', '}', ''].join('\n');
}

/** Whether this is, or before some damage was, a model file. */
export function isModelFile(content: string): boolean {
  return content.includes(`"format": "${FORMAT}"`);
}

/** Checked by hand, because loading a schema library would double the command line's start. */
export function parseModelFile<Label extends string>(
  task: LearningTask<Label>,
  content: string,
  path: string,
): LinearModel<Label> {
  const file = parseObject(content, path);
  const mismatch = findMismatch(task, file);
  if (mismatch) throw new ModelFileError(path, mismatch);

  const { labels, examples, bias, weights } = file;
  const damaged = (field: string): ModelFileError =>
    new ModelFileError(path, `is damaged: "${field}" is missing or malformed. ${RETRAIN}`);
  if (!isLabelList(labels, task)) throw damaged('labels');
  if (!isNumberList(examples, labels.length)) throw damaged('examples');
  if (!isNumberList(bias, labels.length)) throw damaged('bias');
  if (!isWeightTable(weights, labels.length)) throw damaged('weights');
  return { labels, examples, bias, weights: new Map(weights) };
}

function parseObject(content: string, path: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(content.trim()) };
  } catch {
    throw new ModelFileError(path, 'is damaged or is not a model: it is not valid JSON.');
  }
}

function findMismatch(
  task: LearningTask<string>,
  file: Record<string, unknown>,
): string | undefined {
  const stated = (field: string): string => JSON.stringify(file[field] ?? null);
  if (file.format !== FORMAT) return 'is not a Gleaner model. "gleaner train" writes one.';
  if (file.formatVersion !== FORMAT_VERSION) {
    return `has format version ${stated('formatVersion')}, and this Gleaner reads version ${FORMAT_VERSION}. ${RETRAIN}`;
  }
  if (file.task !== task.name) {
    return `was trained for the task ${stated('task')}, not "${task.name}".`;
  }
  if (file.featureVersion !== task.featureVersion) {
    return `was trained on feature version ${stated('featureVersion')}, and this Gleaner uses version ${task.featureVersion}. ${RETRAIN}`;
  }
  return undefined;
}

function isLabelList<Label extends string>(
  value: unknown,
  task: LearningTask<Label>,
): value is Label[] {
  if (!Array.isArray(value) || value.length < 2) return false;
  return task.labels.filter((label) => value.includes(label)).length === value.length;
}

function isNumberList(value: unknown, length: number): value is number[] {
  return Array.isArray(value) && value.length === length && value.every(Number.isFinite);
}

function isWeightTable(value: unknown, columns: number): value is [string, number[]][] {
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) && typeof row[0] === 'string' && isNumberList(row[1], columns);
  return Array.isArray(value) && value.length > 0 && value.every(isRow);
}
