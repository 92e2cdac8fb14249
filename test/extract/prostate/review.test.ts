import { expect, test } from '@jest/globals';
import type { Classifier } from '../../../src/learn/classifier.ts';
import { extractFindings } from '../../../src/extract/index.ts';
import { afterHeader, PROSTATECTOMY } from './read.ts';

test.each([
  ['Gleason 4+3=8.', 'gleason', /do not add up/],
  ['Gleason 4+3=7, grade group 2.', 'gleason', /is grade group 3/],
  [
    'Left lobe: Gleason 3+3=6.\nRight lobe: Gleason 4+3=7.',
    'gleason',
    /both Gleason 4\+3 and 3\+3/,
  ],
  ['Carcinoma with a positive margin, Gleason 3+4=7.', 'gleason', /tumour at the margin/],
  ['Seminal vesicle invasion: present\npT2', 'pT', /describes seminal vesicle invasion/],
  ['Seminal vesicles: free', 'pT', /does not say whether/],
  ['Metastasis in 1 of 8 nodes.\npT3a pN0', 'pN', /node with metastasis/],
  [
    'All margins are negative.\n\nSYNOPTIC SUMMARY\nMargin status: Invasive carcinoma present at margin',
    'margin',
    /positive margin in the synopsis but clear margins in the diagnosis/,
  ],
  ['Margins: negative\npT2 pN0 R1', 'margin', /residual tumour status/],
  ['Five nodes are free of tumor.\nNumber of nodes involved: 8', 'pN', /diagnosis names none/],
  ['Margins: Positive / Negative', 'margin', /both answers/],
  ['The other margins are negative.', 'margin', /could not be read/],
  [
    'Carcinoma reaches the apical margin; see part C for the final margin.',
    'margin',
    /another part/,
  ],
  ['FROZEN SECTION:\nApical margin: negative.', 'margin', /Only a frozen section/],
])('flags %j', (words, key, reason) => {
  expect(afterHeader(words)[key]).toMatchObject({
    needsReview: true,
    reviewReasons: [expect.stringMatching(reason)],
  });
});

test.each([
  ['Margins: negative', 'negative', /classifier reads it as positive/],
  ['Tumor forms the margin.', 'positive', /Only the classifier/],
])('weighs a classifier that calls %j positive', (words, value, reason) => {
  const classifier: Classifier<'positive'> = { classify: () => ({ label: 'positive', margin: 1 }) };
  expect(
    extractFindings({ text: PROSTATECTOMY + words }, { margin: classifier }).margin,
  ).toMatchObject({
    value,
    reviewReasons: [expect.stringMatching(reason)],
  });
});
