import { expect, test } from '@jest/globals';
import { openCertificates } from '../../src/pipeline/certificate-rows.ts';

async function read(lines, options = {}) {
  const { batches } = await openCertificates([Buffer.from(lines.join('\n'))], options);
  const rows = [];
  for await (const batch of batches) rows.push(...batch);
  return rows;
}

test.each([
  'id,cause_a,cause_b,cause_c,cause_d,part2',
  'ID,I(a),I(b),I(c),I(d),II',
  'ID,Ia,Ib,Ic,Id,II',
  'Certificate No.,1a,1b,1c,1d,2',
  'FILENO,COD1A,COD1B,COD1C,COD1D,OTHERCONDITION',
  'id,CODA,CODB,CODC,CODD,COD2',
  'State File Number,Cause of Death Line A,Cause of Death Line B,Cause of Death Line C,Cause of Death Line D,Conditions Part II',
  'Case Number,Primary Cause,Primary Cause Line A,Primary Cause Line B,Primary Cause Line C,Secondary Cause',
  'id,Immediate cause,Due to,Due to,Underlying cause,Other significant conditions',
  'id,cause1,cause2,cause3,cause4,contributing',
  'id,Part I (a),Part I (b),Part I (c),Part I (d),Part II',
  'id,line_a,line_b,line_c,line_d,Other conditions contributing to death',
])('finds the causes under %s', async (header) => {
  const [row] = await read([header, '7,Sepsis,Pneumonia,Obstruction,Lung cancer,Diabetes']);
  expect(row).toMatchObject({
    id: '7',
    text: 'I(a) Sepsis\nI(b) Pneumonia\nI(c) Obstruction\nI(d) Lung cancer\nII Diabetes',
  });
});

test('orders the lines by letter, and passes over intervals, codes and placeholders', async () => {
  const header = 'Cause B,Interval A,Cause A,Cause C,Underlying cause code,Code,Date of death,ID';
  const [row] = await read([header, 'Colon cancer,2 days,Sepsis,NULL,C18.9,X,17/03/2026,9']);
  expect(row).toMatchObject({
    id: '9',
    date: '2026-03-17',
    text: 'I(a) Sepsis\nI(b) Colon cancer',
  });
  expect(row.cells['Interval A']).toBe('2 days');
});

test.each(['text', 'Cause of death'])('takes a whole certificate from "%s"', async (name) => {
  const [row] = await read([`id;${name}`, '1;"I(a) Stroke', 'II Myeloma"']);
  expect(row.text).toBe('I(a) Stroke\nII Myeloma');
});

test('reads JSON lines that leave keys out or hold lists', async () => {
  const rows = await read([
    '{"id":1,"causeA":"Sepsis","causeB":"Lymphoma"}',
    '{"id":2,"part1":["Sepsis","Lymphoma"],"part2":null}',
  ]);
  expect(rows.map(({ text }) => text)).toEqual(Array(2).fill('I(a) Sepsis\nI(b) Lymphoma'));
});

test('reads the columns that a person names', async () => {
  const [row] = await read(['ref,x,y,z', 'r1,Sepsis,Lymphoma,Gout'], {
    idColumn: 'ref',
    part1: ['X', 'y'],
    part2: ['z'],
  });
  expect(row).toMatchObject({ id: 'r1', text: 'I(a) Sepsis\nI(b) Lymphoma\nII Gout' });
});

test('keeps the cells of a row that it cannot use', async () => {
  const rows = await read(['id,cause a,cause b', '1,,', '2,Sepsis,Cancer, lung']);
  expect(rows).toMatchObject([
    { line: 2, problem: 'The row gives no cause of death.', cells: { id: '1' } },
    { line: 3, problem: expect.stringContaining('4 cells'), cells: { 'cause b': 'Cancer,lung' } },
  ]);
});

test('gives no date where the day and month could be either way round', async () => {
  const lines = ['dod,cause a', '3/4/2026,Sepsis'];
  expect((await read(lines))[0].date).toBeUndefined();
  expect((await read(lines, { dateOrder: 'dmy' }))[0].date).toBe('2026-04-03');
});

test.each([
  [['id,cause a,further cause', '1,a,b'], {}, '"further cause" may hold a cause'],
  [['id,name', '1,Invented'], {}, 'no header row with a column named "cause a"'],
  [['x,y', '1,a'], { part1: ['x', 'w'] }, 'No column is named "w"'],
])('refuses %j', async (lines, options, message) => {
  await expect(read(lines, options)).rejects.toThrow(message);
});
