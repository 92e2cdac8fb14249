import { expect, test } from '@jest/globals';
import { extractFindings } from '../../../src/extract/index.ts';
import { afterHeader } from './read.ts';

const settled = (examined: number, positive: number) => ({
  nodesExamined: { value: examined, needsReview: false },
  nodesPositive: { value: positive, needsReview: false },
});

test.each([
  ['Four lymph nodes on the left and seven on the right show no metastasis.', 11, 0],
  ['Five left and five right obturator nodes are benign.', 10, 0],
  ['Pelvic lymph nodes (left 5, right 8): negative for carcinoma.', 13, 0],
  ['No metastases in the right (n=6) or left (n=3) pelvic lymph nodes.', 9, 0],
  ['Nine lymph nodes (four left, five right) are negative.', 9, 0],
  ['Five left and four right nodes, nine in all, are free of tumour.', 9, 0],
  ['Each side yields three lymph nodes, none with tumor.', 6, 0],
  ['Four negative lymph nodes per side.', 8, 0],
  ['Carcinoma is present in one of four left and two of six right pelvic nodes.', 10, 3],
  ['Lymph nodes: 0/6 (left) and 0/6 (right)', 12, 0],
  ['Nodes examined: 4 left, 6 right\nNodes involved: 0', 10, 0],
  ['Nodes examined: left 7; right 7\nNodes involved: left 1; right 0', 14, 1],
  ['Left nodes: examined 8, involved 2\nRight nodes: examined 8, involved 0', 16, 2],
  ['Left nodes\nTotal: 5\nPositive: 1\nRight nodes\nTotal: 5\nPositive: 1', 10, 2],
  [
    'B. LEFT NODES:\nNO TUMOR IN FOUR NODES EXAMINED.\nC. RIGHT NODES:\nNO TUMOR IN FOUR NODES EXAMINED.',
    8,
    0,
  ],
  [
    'B. Left pelvic lymph nodes, robot-assisted regional lymphadenectomy:\nThree benign nodes.\nC. Right pelvic lymph nodes, robot-assisted regional lymphadenectomy:\nThree benign nodes.',
    6,
    0,
  ],
])('adds up the sides in %j', (words, examined, positive) => {
  expect(afterHeader(words)).toMatchObject(settled(examined, positive));
});

test.each([
  ['Nodes: positive 1; examined 15', 15, 1],
  ['Number of nodes: 13, of which positive: 2', 13, 2],
  ['A single (of 6) node contains metastatic carcinoma.', 6, 1],
  ['B. Left nodes: Slx (6) lymph nodes, benign.\nC. Right nodes: 0/2.', 8, 0],
  ['Twelve lymph nodes, including 2 with fatty change, are negative (blocks 14-19).', 12, 0],
  ['Metastatic carcinoma, Gleason pattern 4, in 1 of 9 lymph nodes (slide 3), 2 mm.', 9, 1],
  ['B. Left nodes: Benign fibroadipose tissue.\nC. Right nodes: Three nodes, negative.', 3, 0],
  [
    'B. Left nodes:\nFat only; no lymph node is found.\nC. Right nodes:\nThree nodes, negative.',
    3,
    0,
  ],
  ['B. Left nodes: 0/3.\nC. Right nodes: 0/5.\nAll lymph nodes are negative for metastasis.', 8, 0],
])('finds nothing missing from %j', (words, examined, positive) => {
  expect(afterHeader(words)).toMatchObject(settled(examined, positive));
});

test.each([
  ['Lymph nodes: 0/6 positive (left obturator 0/6)', 6, 0],
  ['B. Pelvic nodes: Five nodes, negative.\nNode status: Five nodes, negative (see part B).', 5, 0],
  ['B. Left nodes: 0/5.\nThe fat is teased apart and reveals five possible nodes.', 5, 0],
  ['Carcinoma in one of eight nodes. (1/8) The metastatic focus is 2 mm.', 8, 1],
  [
    'Left nodes examined: 6\nLeft nodes positive: 1\nRight nodes examined: 6\nRight nodes positive: 0\nTotal nodes examined: 12\nTotal nodes positive: 1',
    12,
    1,
  ],
  ['B. Left nodes: 0/4.\nC. Right nodes: 0/7.\n\nAMENDMENT\nC. Right nodes: 1/7.', 11, 1],
  ['B. Left nodes: 0/4.\n\nADDENDUM\nTwo additional left nodes are negative.', 6, 0],
])('counts each node once in %j', (words, examined, positive) => {
  expect(afterHeader(words)).toMatchObject(settled(examined, positive));
});

const GLAND = 'A. Prostate, radical prostatectomy: Adenocarcinoma, Gleason 4+3=7.';

test.each(['Previous diagnosis', 'Prior diagnosis', 'SUPERSEDED DIAGNOSIS', 'Original diagnosis'])(
  'leaves out the nodes under %j',
  (heading) => {
    const text = `CORRECTED DIAGNOSIS\n${GLAND}\nB. Left nodes: Metastasis in one of six nodes.\n\n${heading}:\n${GLAND}\nB. Left nodes: Five nodes, negative.`;
    expect(extractFindings({ text }, {})).toMatchObject(settled(6, 1));
  },
);

test.each([
  ['B. Left nodes: Slx lymph nodes, negative.\nC. Right nodes: 0/4.', /one part/],
  ['B. Left nodes:\n#%& ,,.\nC. Right nodes:\nTwo lymph nodes, no tumor.', /one part/],
  ['Five right nodes are negative. The left nodes are also negative.', /one part/],
  ['LEFT ILIAC\nNumber of nodes examined:\nRIGHT ILIAC\nNumber of nodes examined: 3', /one part/],
  ['Two obturator and three iliac lymph nodes are negative for tumor.', /not accounted for/],
  ['One of five left nodes contains carcinoma; the six right nodes are free.', /not accounted for/],
  ['Left pelvic: 4 nodes, right pelvic: 5 nodes, all negative.', /not accounted for/],
  ['Left and right nodes: 0/3 each.', /not accounted for/],
  ['B. Left nodes: 0/3.\nC. Right nodes: 0/5.\nTotal lymph nodes: 0/9.', /or the total/],
  ['B. Pelvic nodes: 2/9.\n\nAs first issued\nB. Pelvic nodes: 1/9.', /given twice/],
  [
    'B. Left nodes: 0/4.\nC. Right nodes: 0/7.\n\nADDENDUM\nStains on the seven right nodes are negative.',
    /addendum/,
  ],
  [
    'B. Pelvic nodes: 0/8.\n\nAMENDED DIAGNOSIS\nB. Pelvic nodes, more fat embedded: Two nodes, negative.',
    /addendum/,
  ],
])('flags the count of %j', (words, reason) => {
  expect(afterHeader(words).nodesExamined?.reviewReasons?.join()).toMatch(reason);
});

test.each([
  'B. Left nodes: 1/3.\nC. Right nodes: 0/5.\nThe single positive node shows extranodal extension.',
  'B. Left nodes: Metastatic carcinoma, size 9 mm.\nC. Right nodes: 1/5.',
  'B. Left nodes: Metastatic carcinoma.\nC. Right nodes: 1/5.',
  'One left and one right obturator node contain metastatic carcinoma.',
])('flags the positive nodes of %j', (words) => {
  expect(afterHeader(words).nodesPositive?.needsReview).toBe(true);
});

test('does not take the count of negative nodes for that of positive ones', () => {
  expect(afterHeader('Lymph nodes negative for tumor: 12').pN?.value).toBe('N0');
});

test('gives no count for more parts than one case has', () => {
  const parts = Array.from({ length: 300 }, (_, index) => `Part ${index}, left nodes: 0/3.`);
  const { pN, nodesExamined } = afterHeader(parts.join('\n'));
  expect(pN?.value).toBe('N0');
  expect(nodesExamined).toBeUndefined();
});
