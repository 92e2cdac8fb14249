import { expect, test } from '@jest/globals';
import { readLabelledFiles } from '../../../src/cli/labels/labelled-file.ts';
import { createWorkspace } from '../evaluate/workspace.ts';

const { path, save } = createWorkspace();

function read(...lines) {
  save('labels.csv', lines);
  return readLabelledFiles([path('labels.csv')]);
}

test("reads a registry's batch with its official codes", async () => {
  const { documents, ignored } = await read(
    'Certificate,Cause A,Cause B,Other conditions,Age,Cause code',
    '1,Pneumonia,Lung cancer,Gout,70,C349',
    '2,Stroke,,,80,I64',
  );
  const kind = 'death-certificate';
  expect(documents).toMatchObject([
    {
      id: '1',
      kind,
      text: 'I(a) Pneumonia\nI(b) Lung cancer\nII Gout',
      expect: { causeCode: 'C34.9' },
    },
    { id: '2', kind, text: 'I(a) Stroke', expect: { causeCode: null } },
  ]);
  expect([...ignored]).toEqual(['Age']);
});

test("a row with only another death's code is still a certificate", async () => {
  const { documents } = await read('text,causeCode', 'Lung cancer,J18.9');
  expect(documents).toMatchObject([{ kind: 'death-certificate', expect: { causeCode: null } }]);
});

test("takes extract's column names, and the order of dates that the file shows", async () => {
  const { documents } = await read(
    'Note date,Note text,Smoking',
    '4/3/2026,a,never',
    '17/3/2026,b,never',
  );
  expect(documents.map(({ date }) => date)).toEqual(['2026-03-04', '2026-03-17']);
});

test('a date that no other row settles is refused', async () => {
  const { problems } = await read('date,text,smoking', '4/3/2026,a,never');
  expect(problems).toEqual([expect.stringContaining(':2: The date could have its day')]);
});
