import { expect, test } from '@jest/globals';
import { afterHeader, valuesIn, PROSTATECTOMY } from './read.ts';

test.each([
  ['pT3a pN0 pMX', 'T3a', 'N0', 'MX'],
  ['Stage: T 2 c, No, Mx', 'T2c', 'N0', 'MX'],
  ['pT3bNOMX', 'T3b', 'N0', 'MX'],
  ['pT3apN1pM1b', 'T3a', 'N1', 'M1b'],
  ['TNM: T3b, Nl, MX', 'T3b', 'N1', 'MX'],
  ['pT2\npNX', 'T2', 'NX', undefined],
  ['PT3A PN0', 'T3a', 'N0', undefined],
  ['pT category: 3a\npN category: 0', 'T3a', 'N0', undefined],
  [
    'Primary tumor (T): T2c\nRegional lymph nodes (N): N0\nDistant metastasis (M): MX',
    'T2c',
    'N0',
    'MX',
  ],
  ['Tumor involves both lobes (T2c).\nNo regional node metastasis (N0).', 'T2c', 'N0', undefined],
  ['Clinical stage T1c N0 M0; pathologic stage T3a N1', 'T3a', 'N1', undefined],
  ['cT2a cN0, pT3a pN0 cM0', 'T3a', 'N0', undefined],
  ['pT2+ pN0', 'T2', 'N0', undefined],
  ['Stage 2Tc N0 Mx. Organ confined.', 'T2', 'N0', 'MX'],
  ['pT2c. No perineural invasion. PNI absent.', 'T2c', undefined, undefined],
  ['T2 signal low; old T4 fracture.', undefined, undefined, undefined],
  [
    'pT3a\nKey: pT2 confined; pT3a extension; pT3b vesicle; pT4 other organs',
    'T3a',
    undefined,
    undefined,
  ],
  [
    '___ pT2: Organ confined\n_X_ pT3a: Extraprostatic extension\n___ pT3b: Seminal vesicle invasion',
    'T3a',
    undefined,
    undefined,
  ],
  [
    'pT2 pN0\nADDENDUM: Deeper levels show extension. The stage is revised from pT2 to pT3a.',
    'T3a',
    'N0',
    undefined,
  ],
  [
    'pT3a pN0\nADDENDUM: Keratin stains show a micrometastasis in one node. Amended stage: pT3a pN1.',
    'T3a',
    'N1',
    undefined,
  ],
  ['pTIb. Tumor invades the left seminal vesicle.', 'T3b', undefined, undefined],
])('reads the codes in %j', (words, pT, pN, pM) => {
  const values = valuesIn(PROSTATECTOMY + words);
  expect([values.pT, values.pN, values.pM]).toEqual([pT, pN, pM]);
});

test('keeps prefixes and suffixes, and invents no M', () => {
  const { pT, pN, pM } = afterHeader('Stage ypT3a(m) pN0(i+).');
  expect(pT).toMatchObject({ value: 'T3a', prefix: 'y', suffix: '(m)' });
  expect(pN).toMatchObject({ value: 'N0', prefix: 'y', suffix: '(i+)' });
  expect(pM).toBeUndefined();
});

test.each([
  ['Stage (AJCC 7th ed.): pT2c', 7],
  ['TNM 8: pT2', 8],
  ['AJCC, eighth edition: pT2', 8],
  ['Stage: pT2', undefined],
])('reads the edition: %j', (words, value) => {
  const { ajccEdition } = afterHeader(words);
  expect(ajccEdition?.value).toBe(value);
  expect(ajccEdition?.reviewReasons).toBeUndefined();
});

test.each([
  ['The tumor is confined to the prostate.', 'T2'],
  ['Organ confined: Yes', 'T2'],
  ['Organ confined: No\nSeminal vesicles: free', 'T3a'],
  ['No extraprostatic extension or seminal vesicle invasion.', 'T2'],
  ['Extraprostatic extension and seminal vesicle invasion are not identified.', 'T2'],
  ['Tumor invades into but not through the capsule. Vesicles clear.', 'T2'],
  ['EPE: neg; SVI: neg', 'T2'],
  ['EPE (+), SVI (-)', 'T3a'],
  ['Carcinoma with focal extraprostatic extension, seminal vesicles clear.', 'T3a'],
  ['Carcinoma with extraprostatic extension but without vesicle invasion.', 'T3a'],
  ['Tumor infiltrates periprostatic fat. The seminal vesicles are spared.', 'T3a'],
  [
    'Tumor extends into the fat around the left seminal vesicle; extraprostatic extension is present.',
    'T3a',
  ],
  ['Extraprostatic extension: absent\nBladder neck invasion: present, microscopic', 'T3a'],
  ['Extraprostatic extension: absent\nMargins:\nBladder neck: positive', 'T2'],
  ['Extraprostatic extension:\nLeft: absent\nRight: present', 'T3a'],
  ['Seminal vesicles: right involved, left free', 'T3b'],
  ['Seminal vesicles: left free, right involved', 'T3b'],
  ['The left seminal vesicle is free, but the right is invaded.', 'T3b'],
  ['Seminal vesicle invasion: bilateral', 'T3b'],
  ['Carcinoma invades the periprostatic fat and both seminal vesicles.', 'T3b'],
  ['Organ confined.\nB. Left seminal vesicle, excision: Adenocarcinoma.', 'T3b'],
  ['Organ confined.\nB. Node: Metastatic carcinoma with extracapsular extension.', 'T2'],
])('derives pT: %j', (words, value) => {
  const { pT } = afterHeader(words);
  expect(pT?.value).toBe(value);
  expect(pT?.reviewReasons).toBeUndefined();
});

test.each([
  ['Lymph nodes: 0/12', 'N0'],
  ['Lymph nodes (2/14)', 'N1'],
  ['Nine nodes, none with tumor.', 'N0'],
  ['No metastasis is identified in the lymph nodes.', 'N0'],
  ['No lymph node metastasis is identified.', 'N0'],
  ['No positive lymph nodes.', 'N0'],
  ['One of eleven lymph nodes contains carcinoma.', 'N1'],
  ['B. Left pelvic nodes, excision:\nMetastatic adenocarcinoma.', 'N1'],
  ['B. Left pelvic nodes: Negative (0/4).\nC. Right pelvic nodes: Positive (1/5).', 'N1'],
  ['Number of nodes examined: 8\nNumber of nodes with tumor: 0', 'N0'],
  ['Nodes examined/positive: 12/0', 'N0'],
  ['Lymph nodes: none submitted', 'NX'],
  ['No lymph nodes were received.', 'NX'],
  ['B. Pelvic lymph nodes, excision: Fatty tissue only, no lymph nodes identified.', 'NX'],
  ['Number of nodes examined: 0', 'NX'],
  ['Lymphovascular invasion is present.', undefined],
])('derives pN: %j', (words, value) => {
  const { pN } = afterHeader(words);
  expect(pN?.value).toBe(value);
  expect(pN?.reviewReasons).toBeUndefined();
});

test.each([
  ['B. Left nodes: Four nodes, negative.\nC. Right nodes: Metastasis in two of six nodes.', 10, 2],
  ['B. Left nodes: 0/4.\nC. Right nodes: 0/4.', 8, 0],
  ['B. Left nodes: 1/3.\nC. Right nodes: 0/5.\nLymph nodes in all: 1/8.', 8, 1],
  [
    'B. Left nodes: 0/3.\nC. Right nodes: 0/5.\nSYNOPTIC REPORT\nNodes examined: 8\nNodes involved: 0',
    8,
    0,
  ],
  ['Twenty-one lymph nodes are negative for carcinoma.', 21, 0],
  ['Lymph nodes: left 1/4, right 0/6', 10, 1],
])('counts the nodes in %j', (words, nodesExamined, nodesPositive) => {
  expect(valuesIn(PROSTATECTOMY + words)).toMatchObject({ nodesExamined, nodesPositive });
});
