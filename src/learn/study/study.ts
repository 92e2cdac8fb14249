import { scoreOutcomes } from '../confusion.ts';
import { pick, stratifiedFolds, type Fold } from '../folds.ts';
import type { Scores } from '../metrics.ts';
import { buildVocabulary, type Sample } from '../vectors.ts';
import { WEIGHTINGS } from '../weighting.ts';
import { learnAdaBoost } from './adaboost.ts';
import { learnC45 } from './c45.ts';
import { FEATURE_SETS, type AnalysedText } from './feature-sets.ts';
import { learnSvm, type Learner } from './learner.ts';
import { learnNaiveBayes } from './naive-bayes.ts';

export interface StudyText extends AnalysedText {
  readonly positive: boolean;
  readonly group: string;
}

export interface Run extends Scores {
  readonly classifier: string;
  readonly features: string;
  readonly weighting: string;
}

const LEARNERS = {
  'Pegasos SVM': learnSvm,
  'Naive Bayes': learnNaiveBayes,
  'C4.5': learnC45,
  AdaBoost: learnAdaBoost,
} as const satisfies Record<string, Learner>;

export const RUN_COUNT = [FEATURE_SETS, WEIGHTINGS, LEARNERS]
  .map((factor) => Object.keys(factor).length)
  .reduce((product, levels) => product * levels);

/** Cross-validates every combination on the same folds, and yields each as it finishes. */
export function* runStudy(texts: readonly StudyText[], foldCount: number): Generator<Run> {
  const rows = texts.map(({ positive, group }) => ({ label: String(positive), group }));
  const folds = stratifiedFolds(rows, foldCount);
  for (const [features, termsOf] of Object.entries(FEATURE_SETS)) {
    const documents = texts.map((text) => ({ terms: termsOf(text), positive: text.positive }));
    const vocabulary = buildVocabulary(documents.map(({ terms }) => terms));
    for (const [weighting, weigh] of Object.entries(WEIGHTINGS)) {
      const samples = documents.map(({ terms, positive }) => ({
        vector: vocabulary.vectorOf(terms, weigh),
        positive,
      }));
      for (const [classifier, learn] of Object.entries(LEARNERS)) {
        const scores = scoreLearner(learn, samples, vocabulary.terms.length, folds);
        yield { classifier, features, weighting, ...scores };
      }
    }
  }
}

export function scoreDecisions(decisions: readonly (readonly [boolean, boolean])[]): Scores {
  const outcomes = decisions.map(([expected, found]) => ({
    expected: String(expected),
    found: String(found),
  }));
  return scoreOutcomes(outcomes, (label) => label === 'true');
}

function scoreLearner(
  learn: Learner,
  samples: readonly Sample[],
  dimensions: number,
  folds: readonly Fold[],
): Scores {
  const decisions = folds.flatMap(({ training, testing }) => {
    const decide = learn(pick(samples, training), dimensions);
    return pick(samples, testing).map(
      ({ vector, positive }) => [positive, decide(vector)] as const,
    );
  });
  return scoreDecisions(decisions);
}
