import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { extractFindings, extractorVersion } from '../../../src/extract/index.ts';
import { loadModels, modelFilesFrom } from '../../../src/extract/models.ts';

const folder = mkdtempSync(join(tmpdir(), 'gleaner-terms-'));
afterAll(() => rmSync(folder, { recursive: true }));

function modelsWith(content: string) {
  const path = join(folder, 'terms.csv');
  writeFileSync(path, content);
  return loadModels(modelFilesFrom({ GLEANER_NEOPLASM_TERMS: path }));
}

function codeOf(text: string, content: string) {
  return extractFindings({ text, kind: 'death-certificate' }, modelsWith(content)).causeCode?.value;
}

test.each([
  'term,code\nKrukenberg growth,C16.9\n',
  '\uFEFF"Code";"Term"\r\nc169;KRUKENBERG GROWTH\r\n;\r\n',
  'Our terms\n\nid\tterm\tcode\tname\n17\tKrukenberg growth\tC16.9\tGrowth, Krukenberg\n',
])('reads the list %j', (content) => {
  expect(codeOf('Sepsis due to Krukenberg growth', content)).toBe('C16.9');
});

test('a term replaces the shipped one, and the rest remain', () => {
  const content = 'term,code\nGIST,D48.1';
  expect([codeOf('GIST', content), codeOf('Myeloma', content)]).toEqual(['D48.1', 'C90.0']);
});

test('a changed list changes the version', () => {
  const versionWith = (code: string) =>
    extractorVersion('death-certificate', modelsWith(`term,code\nGIST,${code}`));
  expect(versionWith('D48.1')).not.toBe(versionWith('C26.9'));
});

test.each([
  ['GIST,D48.1', 'needs a header with the columns "term" and "code"'],
  ['term,code\n', 'has no terms'],
  ['term,code\n,C61', 'has no term on line 2'],
  [
    'term,code\na,C61\nb,C34.90',
    'has "C34.90", which is not a full WHO ICD-10 code from C00 to D48, on line 3',
  ],
  ['term,code\nGIST,C61\ngist,C20', 'has "gist" as both C61 and C20 on line 3'],
  ['term,code\n"GIST,C61', 'is not a table'],
])('refuses %j', (content, message) => {
  expect(() => modelsWith(content)).toThrow(message);
});
