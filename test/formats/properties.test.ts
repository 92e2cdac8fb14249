import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readDocument } from '../../src/formats/read-document.ts';
import { formatCsv, readTable } from '../../src/formats/table.ts';
import { UnreadableError } from '../../src/formats/unreadable.ts';
import { cdaOf, docxOf, htmlOf, pdfOf, rtfOf } from '../support/documents.ts';
import { read } from './reader.ts';
import { seeded } from '../support/seeded.ts';

const SEEDED = seeded(1, 30);
const BUILDERS = [htmlOf, rtfOf, cdaOf, docxOf, pdfOf];

const stringOf = (pieces, maxLength, minLength = 0) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength, maxLength, size: 'max' })
    .map((all) => all.join(''));
const linesOf = (characters) => {
  const line = fc.array(stringOf(characters.split(''), 6, 1), { minLength: 1, maxLength: 5 });
  return fc.array(
    line.map((words) => words.join(' ')),
    { minLength: 1, maxLength: 5 },
  );
};

test.each(BUILDERS)('%p gives back the lines that it was given', async (build) => {
  const characters = `aZ09<>&;{}\\'"()+=é${build === pdfOf ? '' : '–≥½'}`;
  const property = fc.property(linesOf(characters), async (lines) => {
    expect(await read(build(lines))).toBe(lines.join('\n'));
  });
  await fc.assert(property, SEEDED);
});

test.each(BUILDERS)('%p with changed bytes gives text or a plain reason', async (build) => {
  const whole = build(['MARKER smoked for 30 years.', 'Quit in 2014.']);
  const changes = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1 });
  const property = fc.property(changes, async (edits) => {
    const bytes = Buffer.from(whole);
    for (const [at, byte] of edits) bytes[at] = byte;
    const outcome = await read(bytes).catch((error) => error);
    const isPlain = outcome instanceof UnreadableError && !outcome.message.includes('MARKER');
    expect(typeof outcome === 'string' ? outcome.trim() !== '' : isPlain).toBe(true);
  });
  await fc.assert(property, SEEDED);
});

test.each([rtfOf, cdaOf, docxOf, pdfOf])(
  '%p that is cut short never passes for the whole',
  async (build) => {
    const whole = build(['Never smoked', 'until 1990.']);
    const property = fc.property(fc.integer({ min: 8, max: whole.length - 2 }), async (end) => {
      await expect(read(whole.subarray(0, end))).rejects.toBeInstanceOf(UnreadableError);
    });
    await fc.assert(property, SEEDED);
  },
);

const words = (list) => list.split(' ');

test.each([
  [
    'HTML',
    words('<table> </table> <tr> </tr> <td> </td> <p> </p> <div> </div> <b> </b> <br> <li>'),
    (a, b, c) => `<html>${a}27${b}<td>${c}1998`,
  ],
  [
    'RTF',
    words('\\par \\row \\trowd \\intbl \\b {\\i} \\line \\cell \\plain'),
    (a, b, c) => `{\\rtf1${a} 27${b}\\cell${c} 1998}`,
  ],
])('no tangle of %s joins two cells or loses one', async (_, pieces, build) => {
  const tangle = stringOf(pieces, 12);
  const property = fc.property(tangle, tangle, tangle, async (...tangles) => {
    const text = await readDocument({ bytes: Buffer.from(build(...tangles)) }, undefined);
    expect(text).toMatch(/27\s[\s-]*1998/);
  });
  await fc.assert(property, SEEDED);
});

test('a table gives back its cells, wherever its bytes are cut', async () => {
  const cell = stringOf(['a', 'é', '≥', ',', ';', '"', '\n', '\r\n', '\t', ' '], 8).map(
    (text) => `x${text}`,
  );
  const rows = fc.array(fc.record({ id: cell, text: cell }, { noNullPrototype: true }), {
    maxLength: 5,
  });
  const form = fc.constantFrom(',', ';', '\t', 'jsonl');
  const property = fc.property(
    rows,
    form,
    fc.integer({ min: 1, max: 9 }),
    async (given, delimiter, step) => {
      const bytes = Buffer.from(
        delimiter === 'jsonl'
          ? given.map((row) => JSON.stringify(row)).join('\r\n')
          : formatCsv([['id', 'text'], ...given.map(({ id, text }) => [id, text])], delimiter),
      );
      const chunks = Array.from({ length: bytes.length }, (_, at) =>
        bytes.subarray(at * step, (at + 1) * step),
      );
      const format = delimiter === 'jsonl' ? 'jsonl' : 'csv';
      const found = [];
      for await (const row of readTable(chunks, {
        columns: { id: ['id'], text: ['text'] },
        required: ['text'],
        format,
      })) {
        found.push(row.problem ?? row.fields);
      }
      expect(found).toEqual(given);
    },
  );
  await fc.assert(property, SEEDED);
});
