import type { Sample, SparseVector } from '../vectors.ts';
import type { Decide } from './learner.ts';
import { answer, information, informationAfterSplit, listQuestions } from './questions.ts';
import type { Question, Tally } from './questions.ts';

/** Weka's defaults, which the paper used: two samples a leaf, and pruning at 25% confidence. */
const SMALLEST_LEAF = 2;
const CONFIDENCE = 0.25;
const Z_OF_CONFIDENCE = 0.6745;
/** Weka's allowances for rounding, in bits a sample and in errors. */
const GAIN_TOLERANCE = 0.001;
const PRUNING_TOLERANCE = 0.1;
/** Trees over words grow as one long branch; this keeps noisy labels from exhausting the stack. */
const DEEPEST = 2000;

interface Row {
  readonly positive: boolean;
  readonly yesTo: Question[];
}

interface Tree {
  readonly positive: boolean;
  readonly expectedErrors: number;
  readonly branch?: { readonly question: Question; readonly yes: Tree; readonly no: Tree };
}

/** For each question, the rows of one node that answer yes. */
type Tallies = Map<Question, Tally>;

/** C4.5 (Quinlan, 1993): splits by gain ratio, and prunes a subtree that a leaf would match. */
export function learnC45(samples: readonly Sample[], dimensions: number): Decide {
  const rows = samples.map(({ positive }): Row => ({ positive, yesTo: [] }));
  for (const question of listQuestions(samples, dimensions)) {
    if (question.yes.length < SMALLEST_LEAF) continue;
    for (const position of question.yes) rows[position]?.yesTo.push(question);
  }
  const root = grow(rows, addRows(new Map(), rows, 1), 0);
  return (vector) => descend(root, vector);
}

function descend({ positive, branch }: Tree, vector: SparseVector): boolean {
  if (!branch) return positive;
  return descend(answer(branch.question, vector) ? branch.yes : branch.no, vector);
}

function grow(rows: readonly Row[], tallies: Tallies, depth: number): Tree {
  const positives = rows.filter(({ positive }) => positive).length;
  const all = { positive: positives, negative: rows.length - positives };
  const errors = Math.min(all.positive, all.negative);
  const leaf = {
    positive: all.positive > all.negative,
    expectedErrors: pessimisticErrors(errors, rows.length),
  };
  const question = errors > 0 && depth < DEEPEST ? chooseQuestion(all, tallies) : undefined;
  if (!question) return leaf;

  const yesRows: Row[] = [];
  const noRows: Row[] = [];
  for (const row of rows) (row.yesTo.includes(question) ? yesRows : noRows).push(row);
  const yes = grow(yesRows, addRows(new Map(), yesRows, 1), depth + 1);
  // Few texts have any one word, so taking them away is far quicker than counting the rest.
  const no = grow(noRows, addRows(tallies, yesRows, -1), depth + 1);

  const expectedErrors = yes.expectedErrors + no.expectedErrors;
  if (leaf.expectedErrors <= expectedErrors + PRUNING_TOLERANCE) return leaf;
  return { ...leaf, expectedErrors, branch: { question, yes, no } };
}

function addRows(tallies: Tallies, rows: readonly Row[], step: 1 | -1): Tallies {
  for (const { positive, yesTo } of rows) {
    for (const question of yesTo) {
      let tally = tallies.get(question);
      if (!tally) tallies.set(question, (tally = { positive: 0, negative: 0 }));
      if (positive) tally.positive += step;
      else tally.negative += step;
      if (tally.positive + tally.negative === 0) tallies.delete(question);
    }
  }
  return tallies;
}

/** The best gain ratio among the questions whose gain is at least the mean. */
function chooseQuestion(all: Tally, tallies: Tallies): Question | undefined {
  const size = all.positive + all.negative;
  const before = information(all.positive, all.negative);
  // Most words are rare, so few tallies differ, and logarithms are dear.
  const gains = new Map<number, number>();
  const candidates: { question: Question; gain: number; yesCount: number }[] = [];
  tallies.forEach((yes, question) => {
    const yesCount = yes.positive + yes.negative;
    if (Math.min(yesCount, size - yesCount) < SMALLEST_LEAF) return;
    const key = yes.positive * (size + 1) + yes.negative;
    const gain = gains.get(key) ?? gains.getOrInsert(key, before - informationAfterSplit(all, yes));
    candidates.push({ question, gain, yesCount });
  });

  const meanGain = candidates.reduce((sum, { gain }) => sum + gain, 0) / candidates.length;
  const leastGain = Math.max(meanGain - GAIN_TOLERANCE * size, GAIN_TOLERANCE);
  let best: { question: Question; ratio: number } | undefined;
  for (const { question, gain, yesCount } of candidates) {
    if (gain < leastGain) continue;
    const ratio = gain / information(yesCount, size - yesCount);
    if (!best || ratio > best.ratio) best = { question, ratio };
  }
  return best?.question;
}

/** The upper confidence limit on a leaf's errors: exact for none, else with a continuity correction. */
function pessimisticErrors(errors: number, size: number): number {
  if (errors === 0) return size * (1 - CONFIDENCE ** (1 / size));
  const corrected = errors + 0.5;
  const zSquared = Z_OF_CONFIDENCE ** 2;
  const spread = Z_OF_CONFIDENCE * Math.sqrt(corrected * (1 - corrected / size) + zSquared / 4);
  return (size * (corrected + zSquared / 2 + spread)) / (size + zSquared);
}
