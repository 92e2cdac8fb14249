import { expect, test } from '@jest/globals';
import { afterHeader } from './read.ts';

test.each([
  ['Gleason score 7b', '4+3'],
  ['Gleason 7a', '3+4'],
  ['Gleason four plus three equals seven.', '4+3'],
  ['Gleason grade III + IV', '3+4'],
  ["Gleason's score 3/5 + 4/5 = 7/10", '3+4'],
  ['Gleason score 7: major pattern 4, minor pattern 3.', '4+3'],
  ['Predominant pattern: 4\nNext most common pattern: 3\nGleason score: 7', '4+3'],
  ['First pattern: 3\nSecond pattern: 4\nGleason sum: 7', '3+4'],
  ['Gleason 4+S=9', '4+5'],
  ['Gleason 3＋4＝7', '3+4'],
  [
    'Gleason score: not applicable because of treatment effect (was 4+4 before therapy).',
    undefined,
  ],
  ['Gleason score: 4 (primary) + 3 (secondary) = 7', '4+3'],
  ['Gleason: primary pattern 4 + secondary pattern 3 = 7', '4+3'],
  ['Primary Gleason pattern (1-5): 4\nSecondary Gleason pattern (1-5): 3', '4+3'],
  ['Primary Gleason grade (>50% of tumor): 4\nSecondary Gleason grade (<50% of tumor): 3', '4+3'],
  ["Gleason's grade 4 and 3 (score 7)", '4+3'],
  ['Gleason pattern 4/3, score 7', '4+3'],
  ['Moderately differentiated (Gleason 3 + Gleason 4 = score 7)', '3+4'],
  ['Gleason 34=7', '3+4'],
  ['Gleason score 7 (3 4)', '3+4'],
  ['Gleason score 7 (3*4)', '3+4'],
  ['1st pattern: 3\n2nd pattern: 4\nGleason score: 7', '3+4'],
  ['Carcinoma confined to the prostate without previous treatment effect, Gleason 3+4=7.', '3+4'],
  ['Gleason score (if applicable): 3+4=7', '3+4'],
  ['Prostate, status post hormone therapy: adenocarcinoma, Gleason 4+5=9', '4+5'],
  ['Gleason primary/secondary: 4/3', '4+3'],
  ['Carcinoma with nodal metastasis, Gleason 4+3=7.', '4+3'],
  ['Carcinoma after previous radiation, Gleason 4+3=7.', '4+3'],
  ['Gleason: _4_ + _3_ = _7_', '4+3'],
  ['Primary: grade4\nSecondary: grade3', '4+3'],
])('reads a less usual grade: %j', (words, value) => {
  const { gleason } = afterHeader(words);
  expect(gleason?.value).toBe(value);
  expect(gleason?.reviewReasons).toBeUndefined();
});

test.each([
  ['Tumor perforates the capsule. Seminal vesicles free.', 'T3a'],
  ['EPE: Y\nSVI: Y', 'T3b'],
  ['EPE: N\nSVI: N', 'T2'],
  ['Both seminal vesicles show tumor.', 'T3b'],
  ['Tumor is limited to both lobes of the prostate. Vesicles negative.', 'T2'],
  ['pT3α', 'T3a'],
  ['Pathologic T stage: 3a', 'T3a'],
  ['T stage: 3a\nN stage: 0', 'T3a'],
  ['Stage (if margins negative): pT3b', 'T3b'],
  ['Pathologic stage (if known): pT3a', 'T3a'],
  [
    'Extraprostatic extension is present near the base of the left seminal vesicle. The vesicles themselves are free.',
    'T3a',
  ],
  ['Tumor confined to prostate: No\nSeminal vesicles: Negative', 'T3a'],
  ['EPE: Y\nSVI: Y', 'T3b'],
  ['Extension beyond prostate: not seen. Seminal vesicles: free', 'T2'],
  ['Extension beyond prostate: present. Seminal vesicles: free', 'T3a'],
  ['Tumor extends into adipose tissue. Seminal vesicles are free.', 'T3a'],
  ['Staging: T-3a N-0 M-X', 'T3a'],
  ['Staging: pT-3a, pN-0', 'T3a'],
  ['Staging: pT3(b)', 'T3b'],
  ['Staging: pT3.a', 'T3a'],
])('reads a less usual pT: %j', (words, value) => {
  const { pT } = afterHeader(words);
  expect(pT?.value).toBe(value);
  expect(pT?.reviewReasons).toBeUndefined();
});

test.each([
  ['pN Category: pN not assigned (no nodes submitted or found)', 'NX'],
  ['Lymph nodes show sinus histiocytosis only.', 'N0'],
  ['Nodes: 12 examined, 0 positive', 'N0'],
  ['Lymph nodes: involved by small lymphocytic lymphoma; no metastatic carcinoma.', 'N0'],
  ['Lymph nodes, bilateral pelvic: no significant pathologic change.', 'N0'],
  ['Lymph nodes, left pelvic: no pathologic diagnosis.', 'N0'],
  ['Lymph nodes, left pelvic: no histopathologic abnormality.', 'N0'],
  ['Left pelvic lymph nodes: three lymph nodes with fatty replacement, negative.', 'N0'],
  ['Lymph nodes with fatty infiltration. No tumor.', 'N0'],
  [
    'Left pelvic lymph nodes, excision: Fatty replaced lymph node.\nRight: no metastasis in two nodes.',
    'N0',
  ],
  ['Lymph nodes: 0/6\nPage 2/3', 'N0'],
  ['Metastatic carcinoma without extranodal extension in a left obturator node.', 'N1'],
  ['Number of nodes without tumor: 5\nNumber of nodes with tumor: 0', 'N0'],
  ['Staging: T-3a N-0 M-X', 'N0'],
  ['Lymph nodes: ten negative, two positive.', 'N1'],
])('reads a less usual pN: %j', (words, value) => {
  const { pN } = afterHeader(words);
  expect(pN?.value).toBe(value);
  expect(pN?.reviewReasons).toBeUndefined();
});
