import { expect, test } from '@jest/globals';
import { extractFindings } from '../../../src/extract/index.ts';
import { afterHeader } from './read.ts';

test.each([
  ['MARGINS: No tumor at ink.', 'negative'],
  ['Margin involvement:none', 'negative'],
  ['Seminal vesicles: negative\nApical margin: involved', 'positive'],
  ['Margins ..... Positive', 'positive'],
  ['Margins - involved (apex)', 'positive'],
  ['Margins | Negative', 'negative'],
  ['Positive margins? No', 'negative'],
  ['Margins clear: Yes', 'negative'],
  ['Margins clear: No', 'positive'],
  ['SURGICAL MARGINS\nPage 2 of 4\nINVOLVED BY CARCINOMA', 'positive'],
  ['Surgical mar gins are freeoftumor.', 'negative'],
  ['Tumor is present on ink at the left apex.', 'positive'],
  ['Carcinoma is transected at the anterior resection edge.', 'positive'],
  ['Tumor extends (over less than 1 mm) to the inked margin.', 'positive'],
  ['Tumor within the left lobe reaches the inked margin.', 'positive'],
  ['Tumor involves the apical margin over less than 1 mm.', 'positive'],
  ['Margins: positive, less than 1 mm', 'positive'],
  ['Margins: focal (apex, 1 mm)', 'positive'],
  ['The apical margin is not clear.', 'positive'],
  ['Margins are negative except at the right apex.', 'positive'],
  ['Margins: negative except for the left base', 'positive'],
  ['The base margin is clear, but carcinoma reaches the apical margin.', 'positive'],
  ['Apical margin positive; all other margins negative.', 'positive'],
  ['Apex margin negative, posterior margin positive.', 'positive'],
  ['No extraprostatic extension, margins positive.', 'positive'],
  ['Tumor at the inked apex, with no extraprostatic extension.', 'positive'],
  ['Tumor extends to the following margins:\n- left apex\n- right base', 'positive'],
  ['Margins:\n  Apex: clear\n  Base: clear\n  Left posterior: tumor present', 'positive'],
  ['Margins:\n  Apex: clear\n  Base: clear\nPerineural invasion: present', 'negative'],
  ['Margins:\n  Apex: clear\nCribriform glands: present', 'negative'],
  ['Margins:\n[ ] Involved by carcinoma\n[x] Uninvolved by carcinoma', 'negative'],
  ['Margins: [ ] positive [x] negative', 'negative'],
  ['Carcinoma comes within 0.1 mm of the inked margin.', 'negative'],
  ['Carcinoma is 0.3 mm from the posterior margin.', 'negative'],
  ['Tumor extends close to, but not to, the inked margin.', 'negative'],
  ['Tumor approaches but does not involve the margin.', 'negative'],
  ['Tumor invades the capsule but not the inked margin.', 'negative'],
  ['Carcinoma extends into fat with clear margins.', 'negative'],
  ['Negative for extraprostatic extension, vesicle invasion and margin involvement.', 'negative'],
  ['No involvement of the vesicles or margins.', 'negative'],
  ['The margins, vesicles and nodes are all free of tumor.', 'negative'],
  ['Benign glands reach the apical margin. Margins are negative for carcinoma.', 'negative'],
  ['Margin status for tumor: negative\nMargin status for benign glands: positive', 'negative'],
  ['Margins: benign glands at ink, no carcinoma at ink', 'negative'],
  ['High-grade PIN extends to the margin; carcinoma does not. Margins negative.', 'negative'],
  ['Margins: negative\nLength of positive margin: N/A', 'negative'],
  ['The tumor is completely excised.', 'negative'],
  ['Excision is incomplete at the apex.', 'positive'],
  ['pT3a pN0 R1', 'positive'],
  ['pT2 pN0 R0', 'negative'],
  ['Margins: cannot be determined', 'indeterminate'],
  ['Tumor at the cauterized margin cannot be excluded.', 'indeterminate'],
  ['Margin status is indeterminate because of crush artifact.', 'indeterminate'],
  ['The apical margin cannot be evaluated; the other margins are negative.', 'indeterminate'],
  ['pT2 pN0 RX', 'indeterminate'],
  ['Gleason score:\nMargins:\nVesicle invasion:\n3+4=7\nPositive\nAbsent', 'positive'],
  ['Extension:\nVesicle invasion:\nNodes:\nMargins:\nPresent\nAbsent', undefined],
  ['Margins. uninvolved by tumor', 'negative'],
  ['Bladder neck margin: focal cautery, no tumor', 'negative'],
  ['Margins: Right apex: Negative Left apex: Positive', 'positive'],
  ['Margins:\n\nApex: Negative\n\nBase: Positive', 'positive'],
  ['Margins:\nApex:\nNegative\nBase:\nPositive', 'positive'],
  ['1.\tMargins:\n\tApex:\tNegative\n\tBase:\tPositive', 'positive'],
  ['VESICLE INVASION NOT IDENTIFIED MARGIN STATUS CARCINOMA PRESENT AT MARGIN', 'positive'],
  ['Margins: not stated', undefined],
  ['GROSS DESCRIPTION: A firm nodule extends to the inked margin.', undefined],
])('reads the margin: %j', (words, value) => {
  const { margin } = afterHeader(words);
  expect(margin?.value).toBe(value);
  expect(margin?.reviewReasons).toBeUndefined();
});

test.each([
  ['Margins negative.\nFROZEN SECTION:\nApical margin: positive for carcinoma.', 'negative'],
  ['The apical margin was positive on frozen section. Final margins are negative.', 'negative'],
  [
    'Carcinoma reaches the apical margin.\nB. Additional apical margin, excision: Benign tissue.',
    'negative',
  ],
  ['Carcinoma reaches the apical margin.\nB. Apex, re-excision: No carcinoma.', 'negative'],
  [
    'Carcinoma reaches the left posterior margin.\nB. Additional apical margin, excision: Benign tissue.',
    'positive',
  ],
  [
    'Carcinoma reaches the left apical margin.\nB. Final right apical margin: Negative.',
    'positive',
  ],
  [
    'Carcinoma reaches the apical and posterior margins.\nB. Final apical margin: Negative.',
    'positive',
  ],
  [
    'Carcinoma reaches the apical margin.\nB. Additional apical margin, excision: Adenocarcinoma at the new margin.',
    'positive',
  ],
  ['Margins negative.\nB. Bladder neck margin, excision: Positive for carcinoma.', 'positive'],
  [
    'Margins negative.\nADDENDUM: Deeper levels show carcinoma at the inked apical margin.',
    'positive',
  ],
  [
    'Margins: positive at the apex.\nAMENDED REPORT: On review the apical margin is negative.',
    'negative',
  ],
  [
    'Margins: positive.\nAMENDMENT: Margin status is changed from positive to negative.',
    'negative',
  ],
  [
    'Margins: negative.\nAMENDMENT: The margin, previously reported as negative, is positive at the left apex.',
    'positive',
  ],
])('gives the final margin: %j', (words, value) => {
  const { margin } = afterHeader(words);
  expect(margin?.value).toBe(value);
  expect(margin?.reviewReasons).toBeUndefined();
});

test.each([
  [
    'Carcinoma is present at the left apical and right posterior margins.',
    ['left apex', 'right posterior'],
  ],
  ['Margins:\nRight base: negative\nLeft apex: positive', ['left apex']],
  ['Margins: involved\nSite: bladder neck', ['bladder neck']],
  ['Apical margin positive; bladder neck margin negative.', ['apex']],
  ['Margins are negative.', undefined],
])('says where the margin is positive: %j', (words, sites) => {
  expect(afterHeader(words).marginSites?.value).toEqual(sites);
});

test('a disputed margin quotes both sides', () => {
  const text =
    'DIAGNOSIS: Prostate, radical prostatectomy: adenocarcinoma.\nTumor is present at the apical margin.\n\nSYNOPTIC REPORT\nMargins: All margins are negative.';
  const { margin } = extractFindings({ text });
  const quotes = margin.evidence.map(({ start, end }) => text.slice(start, end)).join();
  expect([margin.needsReview, quotes]).toEqual([true, expect.stringMatching(/apical.*negative/)]);
});
