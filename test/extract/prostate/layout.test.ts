import { expect, test } from '@jest/globals';
import { valuesIn } from './read.ts';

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
