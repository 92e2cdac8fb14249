// Layouts and wordings that invite a wrong value.
import { describe, expect, test } from '@jest/globals';
import { extractFindings } from '../../../src/extract/index.ts';
import { afterHeader, BIOPSY, PROSTATECTOMY, valuesIn } from './read.ts';

const valuesAfter = (words: string) => valuesIn(PROSTATECTOMY + words);
const PAGE_BREAK = '\nPage 2 of 3\nExample General Hospital\nPatient: INVENTED, SAM\n';

describe('a page break', () => {
  test.each([
    [`Gleason score 4 +${PAGE_BREAK}3 = 7.`, { gleason: '4+3' }],
    [`Tumour is present at the${PAGE_BREAK}apical margin.`, { margin: 'positive' }],
    [
      'THE BASAL MARGIN IS NOT\n\nPrinted 2 May   Page 3\n\nINVOLVED BY TUMOUR.',
      { margin: 'negative' },
    ],
    [
      `Margins are not involved at all${PAGE_BREAK}B. Vesicles: invaded`,
      { margin: 'negative', pT: 'T3b' },
    ],
  ])('%j', (words, expected) => {
    for (const lineEnd of ['\n', '\r\n', '   \n', '\n   '])
      expect(valuesAfter(words.replaceAll('\n', lineEnd))).toMatchObject(expected);
    expect(valuesAfter(words.toLowerCase())).toMatchObject(expected);
  });
});

describe('counts of nodes', () => {
  const PARTS = 'Left nodes: four nodes, negative.\nRight nodes: five nodes, negative.\n';

  test.each([
    ['Metastatic carcinoma is present in 2\nof 11 lymph nodes.', 11, 2],
    ['Seven lymph nodes exempt from metastasis.', 7, 0],
    ['Twelve lymph nodes without metastasis.\nClassification pT2 pN0 (0/12)', 12, 0],
    ['Lymph nodes: 14 retrieved, of which 2 contain metastases', 14, 2],
    ['Obturator lymph nodes: six, all benign.', 6, 0],
    ['Nodes examined ........ 16\nNodes positive ........ 3', 16, 3],
    ['Nodes: 1⁄8', 8, 1],
    ['Left nodes: five nodes, negative.\nADDENDUM\nRight nodes: five nodes, benign.', 10, 0],
    [`${PARTS}One of the nodes was cut again.`, 9, 0],
    ['Stage: pT3b pN1 (2/17)', 17, 2],
    ['Twelve lymph nodes, no tumour. (0/1 2)', 12, 0],
    [`${PARTS}Nine possible lymph nodes are found in the fat.`, 9, 0],
    [`${PARTS}Three nodes are identified (0.4 to 2 cm).`, 9, 0],
    ['Nodes examined: 7\nNodes involved: 1\nLargest node metastasis: _12_mm', 7, 1],
    [`${PARTS}Iliac nodes: metastasis in 1 of3 nodes.`, 12, 1],
    [`${PARTS}Iliac node, frozen section: metastatic carcinoma (1/1).`, 10, 1],
    ['Multiple (12) lymph nodes are free of tumour.', 12, 0],
    ['Eight lymph nodes with no significant abnormality.', 8, 0],
    [`${PARTS}Presacral nodes, excision:\nNine nodes, negative.`, 18, 0],
    [`${PARTS}Regional lymph nodes: 0/9`, 9, 0],
    [`${PARTS}ADDENDUM\nDeeper levels show a metastasis in 1 of 9 nodes.`, 9, 1],
    [`${PARTS}ADDENDUM\nOne periprostatic lymph node, no tumour.`, 10, 0],
    ['Nodes examined: 6\nNodes positive: 1\nAMENDMENT\nNodes examined: 6\nNodes positive: 2', 6, 2],
  ])('%j', (words, examined, positive) => {
    expect(afterHeader(words)).toMatchObject({
      nodesExamined: { value: examined, needsReview: false },
      nodesPositive: { value: positive, needsReview: false },
    });
  });

  const UNCOUNTED = 'The nodes of a positive part could not be counted.';
  test.each([
    [`${PARTS}Iliac nodes: metastatic carcinoma.`, 'nodesExamined', UNCOUNTED],
    [`${PARTS}Iliac nodes: two nodes with metastatic carcinoma.`, 'nodesExamined', UNCOUNTED],
    [`${PARTS}pT2 pN0 (0/14)`, 'nodesExamined', 'The nodes add up to 9, but the stage gives 14.'],
    [
      'Nodes examined: 3\nNodes positive: 8',
      'nodesPositive',
      'More nodes are counted positive than examined.',
    ],
    [`${PARTS}pT2 pN1`, 'nodesPositive', 'The stage is pN1, but the count of positive nodes is 0.'],
  ])('doubts %j', (words, key, reason) => {
    expect(afterHeader(words)[key].reviewReasons).toEqual([reason]);
  });

  test('a correction to one part leaves the total in doubt', () => {
    const words = `${PARTS}ADDENDUM\nDeeper levels show a metastasis in 1 of 4 left nodes.`;
    expect(afterHeader(words).nodesExamined.needsReview).toBe(true);
  });
});

describe('a grade that is not this specimen’s', () => {
  const CORE = 'Left apex: adenocarcinoma, Gleason 3+3=6.\n';

  test.each([
    [`${CORE}Progression-free survival by grade: Gleason 3+3, 95%; 4+5, 30%.`, '3+3'],
    [
      'Benign tissue.\nCOMMENT: The Gleason 3+4=7 tumour found in the previous biopsy is absent.',
      undefined,
    ],
    ['COMMENT: There is Gleason 3+4=7 carcinoma just as in the previous biopsy.', '3+4'],
  ])('%j', (words, gleason) => expect(valuesIn(BIOPSY + words).gleason).toBe(gleason));

  test('an anamnesis is a history', () => {
    expect(valuesIn(`Anamnesis: Gleason 4+4.\n${BIOPSY}${CORE}`).gleason).toBe('3+3');
  });
});

describe('wordings', () => {
  test.each([
    ['Tumour lies at the resection surface.', { margin: 'positive' }],
    ['It has grown through the capsule.\nNo seminal vesicle is invaded.', { pT: 'T3a' }],
    ['There is ingrowth into the left seminal vesicle.', { pT: 'T3b' }],
    [
      'Resection margin\t(+)\nSeminal vesicle invasion\t(−)',
      { margin: 'positive', seminalVesicleInvasion: 'absent' },
    ],
    ['Stage: рТ3а', { pT: 'T3a' }],
    [
      'Mar\u200bgins: positive\u2028Vesicles: free',
      { margin: 'positive', seminalVesicleInvasion: 'absent' },
    ],
    ['pT2, L0, V0, Pn1, pNX', { pN: 'NX' }],
    ['• Organ confined\n• Margins clear', { extraprostaticExtension: 'absent' }],
    ['Macroscopy:\nA 40 g gland.\nAssessment:\nThe left vesicle is invaded.', { pT: 'T3b' }],
    [
      'Macroscopic findings:\nTumour invades the left vesicle.\nDiagnosis:\nNo extraprostatic extension.',
      { pT: 'T2' },
    ],
    ['Margins: involved\nSite of involved margin: left apex', { marginSites: ['left apex'] }],
  ])('%j', (words, expected) => expect(valuesAfter(words)).toMatchObject(expected));

  test('a line with an answer for each side is flagged', () => {
    const { extraprostaticExtension } = afterHeader('Extraprostatic extension     No     Yes');
    expect(extraprostaticExtension.reviewReasons).toEqual([
      'The line on extraprostatic extension gives both answers.',
    ]);
  });

  test.each([
    ['Extraprostatic extension is present.\nStage pT2', 'extraprostaticExtension'],
    ['The seminal vesicles are free of tumour.\nStage pT3b', 'seminalVesicleInvasion'],
  ])('a finding at odds with the stage is flagged with it: %j', (words, key) => {
    const findings = afterHeader(words);
    expect(findings[key].reviewReasons).toEqual([expect.stringContaining('The stage is')]);
    expect(findings.pT.reviewReasons).toEqual(findings[key].reviewReasons);
  });

  test('an organ that the cancer invades is not a second cancer', () => {
    const text = `DIAGNOSIS:\nProstate, cystoprostatectomy: adenocarcinoma, Gleason 5+4=9.
There is invasion of the bladder muscle.\nThe apical margin is positive.\nStage pT4`;
    expect(valuesIn(text)).toMatchObject({ pT: 'T4', margin: 'positive' });
  });

  test('a mention of the tumour board does not make a report its minutes', () => {
    const text = `Pathology report\nReissued after review at the tumour board.\n${PROSTATECTOMY}Gleason 3+4=7.`;
    expect(valuesIn(text).gleason).toBe('3+4');
  });

  test('a site keeps the letters of its own alphabet', () => {
    const text = `${BIOPSY}Left base (podstawa płata): Gleason 3+3=6\nRight apex (верхушка): Gleason 3+4=7`;
    expect(extractFindings({ text }, {}).gleasonBySite.value.map(({ site }) => site)).toEqual([
      'Left base (podstawa płata)',
      'Right apex (верхушка)',
    ]);
  });
});
