import { expect, test } from '@jest/globals';
import { afterHeader, BIOPSY, valuesIn } from './read.ts';

test.each([
  ['Gleason score 3+4=7', '3+4'],
  ["Gleason's score: 9(4+5)", '4+5'],
  ['Gleason 7=4+3', '4+3'],
  ['Gleason grade 4 (70%) + 3 (30%) = 7', '4+3'],
  ['Gleason score 4 +\n3 = 7', '4+3'],
  ['Gleason score:\nPage 2 of 3\n4+4=8', '4+4'],
  ['Gleason score: 5-4=9', '5+4'],
  ['Gleason score 7 (3, 4)', '3+4'],
  ['Gleason score 7 (patterns 4 and 3)', '4+3'],
  ['Gleason grade 3 + grade 4 (score 7)', '3+4'],
  ['Gleason score 3+4+5', '3+4'],
  ['GS 4+3, GG3', '4+3'],
  ['Glea son score 4+ 4 = 8', '4+4'],
  ['Primary pattern: 315\nSecondary pattern: 415\nTotal: 7110', '3+4'],
  ['Primary Gleason Pattern\nPattern 4\nSecondary Gleason Pattern\nPattern 5', '4+5'],
  ['Gleason primary 4, secondary 3, total 7', '4+3'],
  ['The predominant pattern is 4 and the secondary pattern is 3.', '4+3'],
  ['Gleason pattern 4 (primary) and pattern 3 (secondary)', '4+3'],
  ['Primary pattern (60%): 4\nSecondary pattern (40%): 3', '4+3'],
  ['Primary Gleason grade | 3\nSecondary Gleason grade | 4', '3+4'],
  [
    'Primary pattern:\nSecondary pattern:\nTotal score:\nMargins:\nGrade 4\nGrade 3\n7\nClear',
    '4+3',
  ],
  ['Grade group 2', '3+4'],
  ['Blocks 3+4 hold the apex.', undefined],
  ['Gleason score cannot be assigned after hormone therapy.', undefined],
])('reads the patterns: %j', (words, value) => {
  const { gleason } = afterHeader(words);
  expect(gleason?.value).toBe(value);
  expect(gleason?.reviewReasons).toBeUndefined();
});

test.each([
  ['Second nodule: Gleason 3+3=6.\nDominant nodule: Gleason 4+3=7.', '4+3'],
  ['Nodule 1 (left): Gleason 3+3=6, 4 mm.\nNodule 2 (right, index): Gleason 4+4=8, 21 mm.', '4+4'],
  [
    'Dominant nodule: Gleason 4+4=8.\nOther nodule: Gleason 3+3=6.\nOverall Gleason score: 4+3=7.',
    '4+3',
  ],
  [
    'Dominant nodule\nSite: left\nGleason score: 3+4=7\nSecondary nodule\nSite: right\nGleason score: 4+4=8',
    '3+4',
  ],
  ['Gleason score at the margin: 3+3=6.\nGleason score: 4+3=7.', '4+3'],
  ['Margin positive (Gleason 3+3 at the margin).\nGleason score 4+3=7.', '4+3'],
  ['Biopsy Gleason score: 4+4=8\nProstatectomy Gleason score: 3+4=7', '3+4'],
  ['Gleason 4+3=7, upgraded from 3+4=7 on biopsy.', '4+3'],
  ['Gleason 3+4=7 (biopsy was 4+4=8).', '3+4'],
  ['Not graded because of treatment effect (pretreatment biopsy Gleason 4+5=9).', undefined],
  ['Gleason 3+4=7.\nADDENDUM: On review the Gleason score is changed from 3+4=7 to 4+3=7.', '4+3'],
  ['Gleason 3+4=7.\nAMENDMENT: The Gleason score should read 4+3=7, not 3+4=7.', '4+3'],
  [
    'Gleason 3+4=7.\nCORRECTION: Gleason 3+4=7 was a typing error. The correct score is 4+3=7.',
    '4+3',
  ],
  [
    'Gleason 4+3=7.\nGrade group 1: 3+3\nGrade group 2: 3+4\nGrade group 3: 4+3\nGrade group 4: 4+4\nGrade group 5: 4+5',
    '4+3',
  ],
])('chooses the grade of the case: %j', (words, value) => {
  const { gleason } = afterHeader(words);
  expect(gleason?.value).toBe(value);
  expect(gleason?.reviewReasons).toBeUndefined();
});

test.each([
  ['Gleason 4+3=7 with tertiary pattern 5', 5],
  ['Gleason 3+4=7, with a minor (<5%) amount of pattern 5', 5],
  ['Gleason 3+3=6\nTertiary pattern: 4', 4],
  ['Gleason 4+3=7\nTertiary pattern (under 5%):\n5', 5],
  ['Gleason 4+3=7, with pattern 5 as a tertiary component', 5],
  ['Gleason 4+3=7\nMinor tertiary pattern 5: Present', 5],
  ['Gleason 4+3=7\nMinor tertiary pattern 5: Not identified', undefined],
  ['Gleason 4+3=7\nTertiary pattern 5: N/A', undefined],
  ['Gleason 4+3=7. No tertiary pattern 5 is seen.', undefined],
  ['Gleason 4+3=7\nTertiary pattern: none\n5. Margins: clear', undefined],
  ['Gleason 4+3=7 with tertiary pattern 5 and no cribriform growth', 5],
])('reads the tertiary pattern: %j', (words, value) => {
  const { gleasonTertiary } = afterHeader(words);
  expect(gleasonTertiary?.value).toBe(value);
  expect(gleasonTertiary?.reviewReasons).toBeUndefined();
});

test.each([
  [
    'A. Left base: Gleason 3+4=7.\nB. Right apex: Gleason 4+3=7.\nC. Right mid: Gleason 3+3=6.',
    '4+3',
  ],
  [
    'A. Left base: Gleason 4+4=8.\nB. Right apex: Gleason 3+4=7.\nOverall Gleason score: 4+3=7',
    '4+3',
  ],
  ['A. Left: Gleason 4+5=9.\nB. Right: Gleason 5+4=9.', '5+4'],
  ['A. Left: Gleason 3+3=6.\nComment: The previous biopsy showed Gleason 3+4=7.', '3+3'],
  [
    'A. Left: Gleason 3+3=6.\nB. Right, index lesion: Gleason 3+4=7.\nC. Separate core: Gleason 4+4=8.',
    '4+4',
  ],
  [
    'A. Left apex: Gleason 4+4=8.\nB. Right base: Gleason 3+4=7.\nADDENDUM: After stains, the left apex is regraded as Gleason 3+3=6.',
    '3+4',
  ],
  [
    'A. Left apex: atypical glands.\nB. Right base: Gleason 3+4=7.\nADDENDUM: Stains on the left apex confirm carcinoma, Gleason 3+3=6.',
    '3+4',
  ],
  ['Site\tPrimary\tSecondary\tScore\nLeft\t3\t4\t7\nRight\t4\t4\t8', '4+4'],
])('takes the overall or highest grade of a biopsy: %j', (words, gleason) => {
  expect(valuesIn(BIOPSY + words)).toMatchObject({ specimen: 'biopsy', gleason });
});

test('keeps cores apart', () => {
  const cores =
    'A. Left base: Gleason 3+4=7.\nB. Left mid: Benign.\nC. Right apex:\nGleason 4+4=8.';
  expect(valuesIn(BIOPSY + cores).gleasonBySite).toEqual([
    { site: 'Left base', gleason: '3+4' },
    { site: 'Right apex', gleason: '4+4' },
  ]);
});

test('gives a score without patterns as a score alone', () => {
  expect(valuesIn(`${BIOPSY}Adenocarcinoma, Gleason score 8.`)).toEqual({
    specimen: 'biopsy',
    gleasonScore: 8,
    gradeGroup: 4,
  });
});

test.each([
  ['Adenocarcinoma, Gleason score 7, mostly pattern 4 with some pattern 3.', '4+3'],
  ['Carcinoma, largely Gleason pattern 3 and a small amount of pattern 4, sum 7.', '3+4'],
  ['Adenocarcinoma, Gleason score 8, mainly pattern 4 with focal pattern 5.', undefined],
  ['Graded elsewhere as Gleason 4+4. Adenocarcinoma, Gleason 4+3=7.', '4+3'],
])('reads the patterns of a biopsy from %j', (words, gleason) => {
  expect(valuesIn(BIOPSY + words).gleason).toBe(gleason);
});

test('finds no "whereas" across the end of a longer word', () => {
  const words = 'His biopsy was signed out somewhere as Gleason 3+3. Carcinoma, Gleason 4+3=7.';
  expect(afterHeader(words).gleason).toMatchObject({ value: '4+3', needsReview: false });
});
