import type { Sample } from '../vectors.ts';
import type { Decide } from './learner.ts';
import { answer, informationAfterSplit, listQuestions } from './questions.ts';
import type { Question, Tally } from './questions.ts';

/** Weka's default, which the paper used. */
const ROUNDS = 10;

interface WeightedSample extends Sample {
  weight: number;
}

/** AdaBoost.M1 (Freund and Schapire, 1996) over one-level trees. */
export function learnAdaBoost(samples: readonly Sample[], dimensions: number): Decide {
  const questions = listQuestions(samples, dimensions);
  const rows = samples.map(({ vector, positive }) => ({
    vector,
    positive,
    weight: 1 / samples.length,
  }));
  const committee: { readonly stump: Decide; readonly say: number }[] = [];

  while (committee.length < ROUNDS) {
    const stump = bestStump(rows, questions);
    const misread = new Set(rows.filter(({ vector, positive }) => stump(vector) !== positive));
    const error = [...misread].reduce((sum, { weight }) => sum + weight, 0);
    if (error === 0 || error >= 0.5) {
      if (committee.length === 0) return stump;
      break;
    }
    committee.push({ stump, say: Math.log((1 - error) / error) });
    // The misread samples now carry half of the weight.
    for (const row of rows) row.weight /= 2 * (misread.has(row) ? error : 1 - error);
  }
  return (vector) =>
    committee.reduce((vote, { stump, say }) => vote + (stump(vector) ? say : -say), 0) > 0;
}

function bestStump(rows: readonly WeightedSample[], questions: readonly Question[]): Decide {
  const all = weigh(rows, [...rows.keys()]);
  let best: { question: Question; yes: Tally; remaining: number } | undefined;
  for (const question of questions) {
    const yes = weigh(rows, question.yes);
    const remaining = informationAfterSplit(all, yes);
    if (!best || remaining < best.remaining) best = { question, yes, remaining };
  }
  if (!best) return () => all.positive > all.negative;
  const { question, yes } = best;
  const ifYes = yes.positive > yes.negative;
  const ifNo = all.positive - yes.positive > all.negative - yes.negative;
  return (vector) => (answer(question, vector) ? ifYes : ifNo);
}

function weigh(rows: readonly WeightedSample[], positions: readonly number[]): Tally {
  const tally = { positive: 0, negative: 0 };
  for (const position of positions) {
    const { positive, weight } = rows[position] as WeightedSample;
    if (positive) tally.positive += weight;
    else tally.negative += weight;
  }
  return tally;
}
