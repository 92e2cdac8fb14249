// No known text makes an extractor throw, so the fault is planted and the command runs in this process.
import { join } from 'node:path';
import { afterEach, expect, jest, test } from '@jest/globals';
import { extractBatch } from '../../../src/extract/batch.ts';
import { ModelFileError } from '../../../src/extract/models.ts';
import { folderWith, jsonl } from './workspace.ts';

const FAULTS = {
  'MARKER of a bug': new RangeError('MARKER of a bug'),
  'Needs the model': new ModelFileError('smoking.json', 'does not exist.'),
};

jest.unstable_mockModule('../../../src/extract/batch.ts', () => ({
  async extractBatch(sources, models) {
    const faulty = sources.find(({ text }) => text in FAULTS);
    if (faulty) throw FAULTS[faulty.text];
    return extractBatch(sources, models);
  },
}));
jest.resetModules();
const { runExtract } = await import('../../../src/cli/extract/run.ts');

afterEach(() => {
  jest.restoreAllMocks();
  process.exitCode = undefined;
});

async function extractRows(...rows) {
  const file = join(folderWith({ 'a.jsonl': `${jsonl(...rows)}\n` }), 'a.jsonl');
  const spies = [process.stdout, process.stderr].map((stream) =>
    jest.spyOn(stream, 'write').mockReturnValue(true),
  );
  await runExtract([file], { format: 'jsonl', ocr: false });
  const [stdout, stderr] = spies.map(({ mock }) => mock.calls.map(([text]) => text).join(''));
  return { file, stdout, stderr };
}

test('a document that makes an extractor fail costs no other its findings', async () => {
  const { file, stdout, stderr } = await extractRows(
    { id: 'before', text: 'Smokes daily, 30 pack-years.' },
    { id: 'faulty', text: 'MARKER of a bug' },
    { id: 'empty', text: null },
    { id: 'after', text: 'Smokes daily, 12 pack-years.' },
  );
  const lines = stdout.trimEnd().split('\n');
  const problem = 'Gleaner failed on this document (RangeError).';
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { id: 'before', findings: { packYears: { value: 30 } } },
    { id: 'faulty', error: problem, line: 2 },
    { id: 'empty', error: 'The row has no text.' },
    { id: 'after', findings: { packYears: { value: 12 } } },
  ]);
  expect(JSON.parse(lines[1])).not.toHaveProperty('findings');
  expect(stderr).toBe(`${file}:2: ${problem}\n${file}:3: The row has no text.\n`);
  expect(stdout).not.toContain('MARKER');
  expect(process.exitCode).toBe(1);
});

test("a model that cannot be loaded ends the command, and is not a document's fault", async () => {
  const run = extractRows({ text: 'Never smoked.' }, { text: 'Needs the model' });
  await expect(run).rejects.toThrow('The model file smoking.json does not exist.');
});
