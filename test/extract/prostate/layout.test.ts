import { expect, test } from '@jest/globals';
import { PROSTATECTOMY, valuesIn } from './read.ts';

test.each([
  [
    'a history above the diagnosis',
    'CLINICAL HISTORY\nGleason 3+4=7 on biopsy.\n\nFINAL DIAGNOSIS\nProstate, prostatectomy:\nGleason 4+3=7. Margins are positive. pT3a',
  ],
  [
    'a history with no heading after it',
    'History: Gleason 3+4\nRadical prostatectomy\nAdenocarcinoma, Gleason 4+3=7, pT3a.\nMargins positive.',
  ],
  [
    'an earlier year’s grade',
    'Salvage prostatectomy after radiation (2018, Gleason 3+4).\nCarcinoma, Gleason 4+3=7, reaches the ink. pT3a',
  ],
  [
    'a slip that is put right',
    'AMENDED REPORT: The grade was mistakenly typed 3+4. The correct grade is Gleason 4+3.\nProstatectomy: margins positive, pT3a.',
  ],
  [
    'tick boxes on one line',
    'Prostatectomy\nGleason: ☐ 3+4 ☒ 4+3\nMargins: Clear [ ] Involved [x]\nStage: [ ] pT2 [x] pT3a [ ] pT3b',
  ],
  [
    'two columns that open with the procedure',
    'Procedure:\nGleason score:\nMargins:\nStage:\nRadical prostatectomy\n4+3=7\nInvolved\npT3a',
  ],
  [
    'two columns with no colons',
    'OPERATION TYPE\nGLEASON SCORE\nMARGINS\nSTAGE\n\nRadical prostatectomy\n4+3=7\nInvolved\npT3a',
  ],
  [
    'a blank line after every line',
    'Prostate, prostatectomy: Gleason 4+3=7, pT3a.\n\nCarcinoma extends to the inked\n\napical margin.',
  ],
  [
    'spaces inside every word',
    'Pr ost at e, r adi cal pr ost at ect orry:\nAdenocar ci norra, G eason scor e 4+3=7.\nTurror r eaches t he i nked nar gi n.\npT3a',
  ],
  [
    'only biopsies among its labels',
    'A. Prostatic fat, biopsy: Benign.\nB. Prostate and vesicles: Gleason 4+3=7.\nExtraprostatic extension is present. Vesicles are free. Margins are positive.\npT3a',
  ],
  [
    'a list of positive margins',
    'Prostate, prostatectomy: Gleason 4+3=7, pT3a.\nPositive margins: left soft tissue around the vas',
  ],
  [
    'a history of one word',
    'Post-op diagnosis: same\nProstatectomy\nCarcinoma, Gleason 4+3=7, pT3a. Margins positive.',
  ],
  [
    'a lost full stop',
    'Prostate, prostatectomy: Gleason 4+3=7, pT3a.\nCarcinoma reaches the inked margin No vesicle invasion is seen.',
  ],
  [
    'the first site beside the label',
    'Prostate, prostatectomy: Gleason 4+3=7, pT3a.\nMargins: Apex: clear\nBase: involved',
  ],
])('reads a report with %s', (_, text) => {
  expect(valuesIn(text)).toMatchObject({ gleason: '4+3', pT: 'T3a', margin: 'positive' });
});

test.each([
  ['MRI-guided biopsy of the prostate\nMRI target 1: Adenocarcinoma, Gleason 4+3=7.', '4+3'],
  [
    'Prostate biopsies.\nRight: Gleason 4+4 in 2 cores, with extraprostatic extension (T3a).',
    '4+4',
  ],
  ['Prostate, biopsies (outside slides): Adenocarcinoma, Gleason 3+4=7.', '3+4'],
  ['Prostate, biopsy: Benign. An outside biopsy showed Gleason 3+3.', undefined],
])('keeps %j a biopsy', (text, gleason) => {
  const values = valuesIn(text);
  expect([values.specimen, values.gleason, values.pT]).toEqual(['biopsy', gleason, undefined]);
});

test('takes no stage from a report that only recalls a prostate cancer', () => {
  const text =
    'Kidney, nephrectomy: Papillary carcinoma. Margins are clear. It is no metastasis of the Gleason 8 prostate cancer. pT2a pN0.';
  expect(valuesIn(text)).toEqual({});
});

test.each([
  ['Lymph nodes: number involved 0'],
  ['Lymph nodes: negative\nPage 1 of 2 Margins are clear'],
  ['Left node: no tumour.\nLymph nodes\nTotal Positive Size of metastasis\nLeft 1 0'],
])('finds no metastasis in %j', (words) => {
  expect(valuesIn(PROSTATECTOMY + words).pN).toBe('N0');
});
