import { expect, test } from '@jest/globals';
import { parseCertificate } from '../../../src/extract/mortality/certificate.ts';

function wordsOf(text: string) {
  const { partI, partII } = parseCertificate(text);
  return [partI, partII].map((part) =>
    part.map(({ start, end }) => text.slice(start, end).replace(/[.;]$/, '')),
  );
}

test.each([
  'I(a) Sepsis\nI(b) Colitis\nII Gout',
  'I (a) Sepsis\r\nI (b) Colitis\r\nI (c)\r\nII. Gout',
  'Ia. Sepsis\nIb. Colitis\nPart II: Gout',
  '1a Sepsis\n1b Colitis\n2 Gout',
  '1a Sepsis 1b Colitis 2 Gout',
  'I(a) Sepsis; I(b) Colitis; II Gout',
  'PART I: a) Sepsis b) Colitis PART 2: Gout',
  'Part I\nA. Sepsis\nB. Colitis\nPart II\na. Gout',
  'II Gout\nI(a) Sepsis\nI(b) Colitis',
  'Sepsis\nColitis\nContributing: Gout',
  'Sepsis due to Colitis. Other significant conditions: Gout.',
  'Colitis leading to Sepsis; contributory factors: Gout',
  'Immediate cause: Sepsis\nDue to (or as a consequence of): Colitis\nOther significant conditions contributing to death but not resulting in the underlying cause given in Part I: Gout\nManner of death: Natural',
])('reads the layout %j', (text) => {
  expect(wordsOf(text)).toEqual([['Sepsis', 'Colitis'], ['Gout']]);
});

test.each([
  'Stage II colon cancer',
  'Stage Ib cervical cancer',
  'Type II diabetes',
  'Type 2 diabetes',
  'E. coli sepsis',
  'Colitis 2 weeks',
])('takes nothing in %j for a label', (line) => {
  expect(wordsOf(`1a ${line}`)).toEqual([[line], []]);
  expect(wordsOf(line)).toEqual([[line], []]);
});
