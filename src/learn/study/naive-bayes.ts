import { addScaled, type Sample } from '../vectors.ts';
import { sideOf, type Decide } from './learner.ts';

/** Multinomial Naive Bayes with add-one smoothing. For two classes its log odds are a hyperplane. */
export function learnNaiveBayes(samples: readonly Sample[], dimensions: number): Decide {
  const inPositives = new Float64Array(dimensions);
  const inNegatives = new Float64Array(dimensions);
  for (const { vector, positive } of samples) {
    addScaled(positive ? inPositives : inNegatives, vector, 1);
  }

  // Terms that only the test fold has must not sway the smoothing or the answer.
  const isSeen = (term: number): boolean => Boolean(inPositives[term] || inNegatives[term]);
  const seenTerms = inPositives.filter((_, term) => isSeen(term)).length;
  const logLikelihoods = (totals: Float64Array): ((term: number) => number) => {
    const smoothedTotal = totals.reduce((sum, total) => sum + total, seenTerms);
    return (term) => Math.log(((totals[term] ?? 0) + 1) / smoothedTotal);
  };
  const ifPositive = logLikelihoods(inPositives);
  const ifNegative = logLikelihoods(inNegatives);

  const positives = samples.filter(({ positive }) => positive).length;
  return sideOf({
    weights: inPositives.map((_, term) => (isSeen(term) ? ifPositive(term) - ifNegative(term) : 0)),
    bias: Math.log((positives + 1) / (samples.length - positives + 1)),
  });
}
