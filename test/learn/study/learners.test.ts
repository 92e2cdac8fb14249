import { describe, expect, test } from '@jest/globals';
import { learnAdaBoost } from '../../../src/learn/study/adaboost.ts';
import { learnC45 } from '../../../src/learn/study/c45.ts';
import { learnSvm } from '../../../src/learn/study/learner.ts';
import { learnNaiveBayes } from '../../../src/learn/study/naive-bayes.ts';
import { buildVocabulary } from '../../../src/learn/vectors.ts';
import { WEIGHTINGS } from '../../../src/learn/weighting.ts';

const vocabulary = buildVocabulary([['a', 'b', 'c', 'x', 'z']]);
const vectorOf = (letters) => vocabulary.vectorOf(letters.split(''), WEIGHTINGS.freq);

/** Each letter is a term. A row is its letters, its class and how often it occurs. */
function fit(learn, rows) {
  const samples = rows.flatMap(([letters, positive, times]) =>
    Array.from({ length: times }, () => ({ vector: vectorOf(letters), positive })),
  );
  const decide = learn(samples, vocabulary.terms.length);
  return (...texts) => texts.map((letters) => decide(vectorOf(letters)));
}

describe.each([
  ['Pegasos', learnSvm],
  ['Naive Bayes', learnNaiveBayes],
  ['C4.5', learnC45],
  ['AdaBoost', learnAdaBoost],
])('%s', (_name, learn) => {
  test('learns that either of two terms is enough, and ignores one that it never saw', () => {
    const decide = fit(learn, [
      ['ax', true, 12],
      ['bx', true, 8],
      ['cx', false, 15],
      ['x', false, 15],
    ]);
    expect(decide('axz', 'bx', 'cxz', 'x')).toEqual([true, true, false, false]);
  });

  test('gives the commoner class when no text has a term', () => {
    const decide = fit(learn, [
      ['', true, 9],
      ['', false, 3],
    ]);
    expect(decide('', 'a')).toEqual([true, true]);
  });
});

test('Naive Bayes weighs the prior against smoothed likelihoods', () => {
  // Prior odds 2:6; each "a" multiplies them by (2/3) / (2/7).
  const decide = fit(learnNaiveBayes, [
    ['a', true, 1],
    ['a', false, 1],
    ['b', false, 4],
  ]);
  expect(decide('a', 'aa')).toEqual([false, true]);
});

test('C4.5 learns what no hyperplane can, and splits on a count', () => {
  const decide = fit(learnC45, [
    ['', false, 30],
    ['a', true, 10],
    ['aa', false, 10],
  ]);
  expect(decide('', 'a', 'aa', 'aaa')).toEqual([false, true, false, false]);
});

test('C4.5 prunes a split that only noise supports', () => {
  const decide = fit(learnC45, [
    ['a', true, 3],
    ['a', false, 2],
    ['b', true, 8],
    ['b', false, 12],
  ]);
  expect(decide('a', 'b')).toEqual([false, false]);
});
