import { expect, test } from '@jest/globals';
import { formatCsv, readTable } from '../../src/formats/table.ts';
import { readBlocks } from '../../src/formats/table/blocks.ts';

async function read(content, more = {}) {
  const options = { columns: { id: ['id'], text: ['note text'] }, required: ['text'], ...more };
  const rows = [];
  for await (const row of readTable([Buffer.from(content)], options)) {
    rows.push([row.line, row.problem ?? row.fields.text]);
  }
  return rows;
}

test.each([
  ['\ufeffID;Note_Text\r\n1;a, b\r\n', 2],
  ['Weekly export\n\nid\tnote text\r1\ta, b', 4],
  ['sep=|\nid|NOTE TEXT|\n||\n1|a, b|', 4],
  ['id, note text\nid, note text\n1, "a, b"', 3],
  ['\n{"ID":1,"noteText":"a, b"}\r\n\r\n', 2],
])('reads %j', async (content, line) => {
  expect(await read(content)).toEqual([[line, 'a, b']]);
});

test('counts lines through quoted breaks, and reports each bad row in its place', async () => {
  const content = Buffer.from(
    'id,note text\n1,"a\nb"\n2,c,d\n3,\xe9\n4,2" mass\n5,"open',
    'latin1',
  );
  expect(await read(content)).toEqual([
    [2, 'a\nb'],
    [4, expect.stringContaining('3 cells')],
    [5, expect.stringContaining('not valid UTF-8')],
    [6, '2" mass'],
    [7, expect.stringContaining('quote is not closed')],
  ]);
});

test("never lets an unclosed quote join two people's rows", async () => {
  const rows = await read('id,note text\n1,"Never smoked\n2,"Smokes daily"\n3,Well');
  expect(rows[0]).toEqual([2, expect.stringContaining('quote is not closed')]);
});

test('reads a named encoding', async () => {
  const content = Buffer.from('\ufeffid\tnote text\r\n1\t20–30', 'utf16le');
  expect(await read(content, { encoding: 'utf-16le' })).toEqual([[2, '20–30']]);
  await expect(read(content.subarray(2))).rejects.toThrow('not UTF-8');
});

test.each([
  ['', 'empty'],
  ['id,name\n1,a', 'no header row with a column named "note text"'],
  ['note text,Note Text\na,b', 'Two columns'],
  ['[{"id":1,"note text":"a"}]', 'one JSON list. Save it as JSONL'],
  ['\ufeff[\r\n  {\r\n    "note text": ""\r\n  }\r\n]', 'one JSON list'],
])('refuses %j', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('marks what a spreadsheet would run as text', () => {
  expect(formatCsv([['=A1', ' @x', '-87.6', '4+3', 'a;=1']])).toBe(
    `'=A1,' @x,-87.6,4+3,"a;=1"\r\n`,
  );
});

test('refuses a JSON line that is nested without end, and reads the next', async () => {
  const deep = `{"id":${'['.repeat(9999)}${']'.repeat(9999)}}`;
  expect(await read(`${deep}\n{"note text":"a"}`)).toEqual([
    [1, expect.stringContaining('nesting')],
    [2, 'a'],
  ]);
});

test('a block of whole lines can be handed to another thread', async () => {
  const chunks = ['a\n', 'b\nc', 'd\n'].map((text) => new TextEncoder().encode(text));
  const texts = [];
  for await (const block of readBlocks(chunks, undefined)) {
    texts.push(block.toString());
    if (block.length === block.buffer.byteLength) block.buffer.transfer();
  }
  expect(texts).toEqual(['a\n', 'b\n', 'cd\n']);
});
