import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { cdaOf, docxOf, htmlOf, pdfOf, pngOf, rtfOf, scanOf } from '../../support/documents.ts';
import { extract, folderWith, jsonl, MAIN, packYearsIn } from './workspace.ts';

const note = (packYears) => `Former smoker, ${packYears} pack-years.`;

test('reads a folder of every format in order, and goes on past a bad file', () => {
  const run = extract('notes missing.txt', {
    'notes/.DS_Store': '\0\0\x01',
    'notes/a.txt': note(21),
    'notes/b.html': htmlOf([note(22)]),
    'notes/c.rtf': rtfOf([note(23)]),
    'notes/d.pdf': pdfOf([note(24)]).subarray(0, 200),
    'notes/e.pdf': pdfOf([note(25)]),
    'notes/old/f.xml': cdaOf([note(26)]),
    'notes/old/g.docx': docxOf([note(27)]),
    'notes/old/h.txt': ' \n',
    'notes/old/i.jsonl.gz': gzipSync(jsonl({ id: 'i', text: note(28) })),
  });
  expect(packYearsIn(run)).toEqual([
    ['notes/a.txt', 21],
    ['notes/b.html', 22],
    ['notes/c.rtf', 23],
    ['notes/d.pdf', 'The PDF is damaged or cut short.'],
    ['notes/e.pdf', 25],
    ['notes/old/f.xml', 26],
    ['notes/old/g.docx', 27],
    ['notes/old/h.txt', 'The document holds no text.'],
    ['i', 28],
    ['missing.txt', 'The file does not exist.'],
  ]);
  expect(run.lines()[1].findings.packYears.evidence[0].text).toContain('22 pack-years');
  expect(run.stderr).toContain('notes/d.pdf: The PDF is damaged');
  expect(run.status).toBe(1);
});

test('reads a scan, unless told not to', async () => {
  const files = { 'fax.png': pngOf(await scanOf([note(35)])) };
  expect(packYearsIn(extract('fax.png', files))).toEqual([['fax.png', 35]]);
  expect(extract('fax.png --no-ocr', files).stderr).toContain('need OCR');
});

test.each([
  ['a note', note(30), 'stdin'],
  ['a note that opens like a form', `Note:\tDate:\n{template}\n${note(30)}`, 'stdin'],
  ['JSON lines', jsonl({ id: 'a', text: note(30) }), 'a'],
  ['a JSON list', JSON.stringify([{ id: 'a', text: note(30) }], null, 2), 'a'],
  ['CSV', `Export\n\nnote_id;Note\na;${note(30)}`, 'a'],
  ['a PDF', pdfOf([note(30)]), 'stdin'],
])('tells that standard input is %s', (_, input, id) => {
  const run = extract('', {}, input);
  expect([run.status, packYearsIn(run)]).toEqual([0, [[id, 30]]]);
});

test('reads another encoding only when it is named', () => {
  const files = { 'a.txt': Buffer.from('Smoker, 20\x9630 pack-years.', 'latin1') };
  expect(extract('a.txt', files).stderr).toContain('--encoding windows-1252');
  const [{ findings }] = extract('a.txt --encoding windows-1252', files).lines();
  expect(findings.packYears.range).toEqual([20, 30]);
});

test('takes a date and a kind from the call', () => {
  const [quit] = extract('--date 2026-03-17', {}, 'Quit smoking ten years ago.').lines();
  expect(quit.findings.quitDate.value).toBe('2016');
  const [death] = extract('- --kind death-certificate', {}, 'I(a) Lung cancer').lines();
  expect(death.findings.causeCode.value).toBe('C34.9');
});

test('prints a table with quotes, and no control characters', () => {
  const input = jsonl(
    { id: 'a\x1b[2J', text: 'More than 15 pack-years.' },
    { id: 'b', text: 'Well.' },
    '{',
  );
  const { stdout } = extract('--format table', {}, input);
  expect(stdout).toMatch(/^a \[2J\n/);
  expect(stdout).toMatch(/ {2}packYears +15 or more +“.*15 pack-years.*”\n/);
  expect(stdout).toContain(
    'b\n  No findings.\n\nstdin:3\n  Not read. The line is not a valid JSON object.',
  );
});

test.each([
  ['--format xml', 'Allowed choices'],
  ['--kind letter', 'Allowed choices'],
  ['--date 3/4/2026', '--date: The date could have its day or its month first'],
  ['--encoding klingon', '--encoding'],
  ['--patient a/b --format fhir', '--patient'],
  ['--part1 a --kind note', 'for death certificates'],
])('exits with 2 for %s', (args, message) => {
  const { status, stdout, stderr } = extract(args, {}, note(30));
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
});

test('ends quietly when the pipe closes', async () => {
  const rows = Array.from({ length: 20_000 }, (_, id) => ({ id, text: note(30) }));
  const cwd = folderWith({ 'a.jsonl': jsonl(...rows) });
  const child = spawn(process.execPath, [MAIN, 'extract', 'a.jsonl'], { cwd });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

test('answers a JSON line before the next one comes', async () => {
  const child = spawn(process.execPath, [MAIN, 'extract']);
  child.stdin.write(`${jsonl({ id: 'a', text: '' })}\n`);
  const [answer] = await once(child.stdout, 'data');
  child.stdin.end();
  expect(String(answer)).toBe('{"id":"a","findings":{}}\n');
});

test('does not read its own output', () => {
  const cwd = folderWith({ 'a.txt': note(30) });
  const stdio = ['ignore', openSync(join(cwd, 'out.jsonl'), 'w'), 'pipe'];
  spawnSync(process.execPath, [MAIN, 'extract', '.'], { cwd, stdio });
  expect(JSON.parse(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).id).toBe('a.txt');
});

test('a damaged image gets one message, with nothing from the image library', async () => {
  const { stderr } = extract('fax.png', {
    'fax.png': pngOf(await scanOf([note(35)])).subarray(0, 300),
  });
  expect(stderr).toBe('fax.png: The image file is damaged.\n');
});
