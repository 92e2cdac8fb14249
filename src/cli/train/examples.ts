import { columnKey } from '../../formats/table.ts';
import type { GroupedExample } from '../../learn/cross-validate.ts';
import { UsageError } from '../errors.ts';
import { LabelError, labelText, spellLabel } from '../labels/keys.ts';
import type { LabelledDocument } from '../labels/labelled-file.ts';
import { TASK_NAMES } from './command.ts';
import { TARGETS, type Target } from './targets.ts';
import { wordingOf } from './twins.ts';

export interface TrainingSet {
  readonly examples: GroupedExample<string>[];
  readonly problems: string[];
  unlabelled: number;
  /** Labelled documents in which no passage could be tied to the label. */
  unplaced: number;
}

const FEWEST_TEXTS = 10;
/** With one text of a label, the fold that tests it has none to learn from. */
const FEWEST_OF_A_LABEL = 2;

/** The one task that the labels point to. */
export function inferTarget(documents: readonly LabelledDocument[]): Target {
  const fits = Object.values(TARGETS).filter(({ key, task }) =>
    documents.some(({ expect, label }) => key in expect || classNamed(task.labels, label)),
  );
  const [target, ...others] = fits;
  if (target && others.length === 0) return target;
  if (target) {
    const names = fits.map(({ task }) => task.name).join(', ');
    throw new UsageError(`The labels suit several tasks. Choose one with --task: ${names}.`);
  }
  throw new UsageError(
    `The labels do not show what to learn. Name their column margin, smokingStatus or cancerDeath, or name it label and add --task with one of ${TASK_NAMES.join(', ')}.`,
  );
}

export function collectExamples(
  target: Target,
  documents: readonly LabelledDocument[],
): TrainingSet {
  const set: TrainingSet = { examples: [], problems: [], unlabelled: 0, unplaced: 0 };
  for (const document of documents) {
    try {
      addExample(set, target, document);
    } catch (error) {
      if (!(error instanceof LabelError)) throw error;
      set.problems.push(`${document.file}:${document.line}: ${error.message}`);
    }
  }
  return set;
}

export function groupOf({ coreOf }: Target, text: string): string {
  return wordingOf(coreOf?.(text) ?? text);
}

/** Says why the examples are too few to learn from and test, if they are. */
export function findShortage(
  { task }: Target,
  examples: readonly GroupedExample<string>[],
  folds: number,
): string | undefined {
  const countTexts = (some: typeof examples): number =>
    new Set(some.map(({ group }) => group)).size;
  const counts = task.labels.map((name) =>
    countTexts(examples.filter(({ label }) => label === name)),
  );
  const fewest = Math.max(FEWEST_TEXTS, folds);
  const usableLabels = counts.filter((texts) => texts >= FEWEST_OF_A_LABEL).length;
  if (countTexts(examples) >= fewest && usableLabels >= 2) return undefined;
  const found = task.labels.map((label, index) => `${counts[index]} ${label}`).join(', ');
  return `Too few rows to train on. It takes ${fewest} different texts, and two labels with ${FEWEST_OF_A_LABEL} or more each; there are ${found}.`;
}

function addExample(set: TrainingSet, target: Target, document: LabelledDocument): void {
  const ownLabel = readClass(target, document.label);
  const expected = document.expect[target.key];
  const label = ownLabel ?? (expected === undefined ? undefined : target.classOf(expected));
  if (label === undefined) {
    set.unlabelled += 1;
    return;
  }
  const text =
    ownLabel || !target.passageOf ? document.text : target.passageOf(document.text, label);
  if (text === undefined) set.unplaced += 1;
  else set.examples.push({ text, label, group: groupOf(target, text) });
}

function classNamed(classes: readonly string[], raw: unknown): string | undefined {
  const name = columnKey(labelText(raw));
  return classes.find((one) => columnKey(one) === name);
}

/** A class by its own name, or by any spelling of the finding's value, such as "yes" or "R1". */
function readClass(target: Target, raw: unknown): string | undefined {
  if (labelText(raw) === '') return undefined;
  const { labels, name } = target.task;
  const expected = spellLabel(target.key, raw);
  const label =
    classNamed(labels, raw) ?? (expected === undefined ? undefined : target.classOf(expected));
  if (label === undefined) throw new LabelError(name, raw, `one of ${labels.join(', ')}`);
  return label;
}
