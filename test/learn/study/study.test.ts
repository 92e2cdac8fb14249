import { expect, test } from '@jest/globals';
import { spreadBy } from '../../../src/learn/study/factors.ts';
import { FEATURE_SETS } from '../../../src/learn/study/feature-sets.ts';

const certificate = {
  text: 'Bleeding, lung tumours',
  concepts: [
    { id: 'S1', name: 'Lung structure', kind: 'site' },
    { id: 'M1', name: 'Neoplasm', kind: 'morphology' },
  ],
};

test.each([
  ['stem', ['bleed', 'lung', 'tumour']],
  ['stemBigram', ['bleed lung', 'lung tumour']],
  ['concept', ['S1', 'M1']],
  ['concBigram', ['S1 M1']],
  ['conceptFull', ['lung', 'structure', 'neoplasm']],
  ['concFullBigram', ['lung structure']],
  ['concept + stem', ['+S1', '+M1', 'bleed', 'lung', 'tumour']],
  ['concept + stemBigram', ['+S1', '+M1', 'bleed lung', 'lung tumour']],
  ['concFullMorph + stemBigram', ['+neoplasm', 'bleed lung', 'lung tumour']],
  ['concBigram + stemBigram', ['+S1 M1', 'bleed lung', 'lung tumour']],
])('the feature set %s', (name, terms) => {
  expect(FEATURE_SETS[name](certificate)).toEqual(terms);
});

test('variance is put down to the factor that causes it', () => {
  const runs = [
    ['tree', 'binary', 0.5],
    ['tree', 'freq', 0.7],
    ['svm', 'binary', 0.9],
    ['svm', 'freq', 0.9],
  ].map(([classifier, weighting, value]) => ({ classifier, weighting, f1: { value } }));
  expect(spreadBy('classifier', runs)).toEqual({
    factor: 'classifier',
    explained: expect.closeTo(0.09 / 0.11),
    levels: [
      { level: 'svm', max: 0.9, min: 0.9, mean: 0.9, variance: 0 },
      { level: 'tree', max: 0.7, min: 0.5, mean: 0.6, variance: expect.closeTo(0.02, 6) },
    ],
  });
  expect(spreadBy('weighting', runs).explained).toBeCloseTo(0.01 / 0.11);
});
