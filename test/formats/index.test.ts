import { expect, test } from '@jest/globals';
import { extractFindings } from '../../src/extract/index.ts';
import { createTextReader, MAX_DOCUMENT_BYTES, renditionRank } from '../../src/formats/index.ts';
import { cdaOf, docxOf, docxWith, htmlOf, pdfOf, pdfWith, rtfOf } from '../support/documents.ts';
import { read } from './reader.ts';

const LINES = ['Former smoker (cigarettes) & pipe.', 'Quit < 5 years ago.'];

test.each([htmlOf, rtfOf, cdaOf, docxOf, pdfOf])(
  'reads %p under a wrong label or none',
  async (build) => {
    for (const label of ['text/plain', 'application/octet-stream', undefined]) {
      expect(await read(build(LINES), label)).toBe(LINES.join('\n'));
    }
  },
);

test.each([
  ['text/plain', Buffer.from('\ufeff20–30\0\0')],
  ['text/plain; charset=windows-1252', Buffer.from('20\x9630', 'latin1')],
  ['text/plain;charset="UTF-16LE"', Buffer.from('20–30', 'utf16le')],
  ['text/html', Buffer.from('<meta charset="windows-1252"><p>20\x9630', 'latin1')],
])('reads %s in its declared character set', async (label, bytes) => {
  expect(await read(bytes, label)).toBe('20–30');
});

test('reads a note that is labelled "ASCII Text"', async () => {
  const text = await read('Quit 2016 after 25 pack-years.', 'ASCII Text');
  expect(extractFindings({ text })).toMatchObject({
    smokingStatus: { value: 'former' },
    quitDate: { value: '2016' },
    packYears: { value: 25 },
  });
});

test('keeps cells apart in 2 MB of nested tables, while other notes are still read', async () => {
  const row = '<tr><td>Pack years:</td><td>27</td><td>1998</td></tr>';
  const html = `${'<table><tr><td>'.repeat(140_000)}<table>${row}</table>`;
  const finished = [];
  const [text] = await Promise.all([
    read(html, 'text/html').finally(() => finished.push('tables')),
    new Promise(setImmediate).then(() => read('A note.')).then(() => finished.push('note')),
  ]);
  expect(text).toBe('Pack years:\t27\t1998');
  expect(extractFindings({ text }).packYears.value).toBe(27);
  expect(finished).toEqual(['note', 'tables']);
});

test("reads a large base64 RTF inside a vendor's XML", async () => {
  const lines = [...Array(40_000).fill('Blood pressure is controlled.'), '27 pack-years.'];
  const xml = `<?xml version="1.0"?><report><body>${rtfOf(lines).toString('base64')}</body></report>`;
  expect(await read(xml, 'application/xml')).toBe(lines.join('\n'));
});

const OLD_OFFICE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const SECRET = `<${'ab'.repeat(32)}>`;
const PASSWORD = `/ID [<01> <01>] /Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O ${SECRET} /U ${SECRET}>>`;

test.each(
  [
    ['no bytes', 'empty', ''],
    ['blank HTML', 'empty', '<html><script>x</script></html>'],
    ['a blank PDF', 'empty', pdfWith([{}])],
    ['undeclared Latin-1', 'damaged', Buffer.from('20\x9630', 'latin1')],
    ['an error page for a PDF', 'damaged', '<html>Sign in</html>', 'application/pdf'],
    ['half a PDF', 'damaged', pdfOf(LINES).subarray(0, -40)],
    ['half an RTF', 'damaged', rtfOf(LINES).subarray(0, -5)],
    ['half a C-CDA', 'damaged', cdaOf(LINES).subarray(0, -40)],
    ['half a DOCX', 'damaged', docxOf(LINES).subarray(0, -40)],
    ['a PDF with a password', 'encrypted', pdfWith([{}], PASSWORD)],
    [
      'a DOCX with a password',
      'encrypted',
      Buffer.concat([OLD_OFFICE, Buffer.from('EncryptedPackage', 'utf16le')]),
    ],
    ['an old Word file', 'unsupported', OLD_OFFICE],
    ['a recording', 'unsupported', 'ID3', 'audio/mpeg'],
    ['an unknown character set', 'unsupported', 'a', 'text/plain; charset=x'],
    ['too many bytes', 'too-large', Buffer.alloc(MAX_DOCUMENT_BYTES + 1, 'a')],
    ['too many pages', 'too-large', pdfWith(Array(1001).fill({}))],
    ['too many groups', 'too-large', `{\\rtf1${'{'.repeat(600)}`],
    [
      'a DOCX that unpacks without end',
      'too-large',
      docxWith('', { 'word/media/a': new Uint8Array(65 << 20) }),
    ],
  ].map(([name, code, content, label]) => ({ name, code, content, label })),
)('refuses $name as $code, for good', async ({ code, content, label }) => {
  await expect(read(content, label)).rejects.toMatchObject({ code, canPass: false });
});

test('gives up at the time limit, with a failure that can pass', async () => {
  const hurried = createTextReader({ parseMs: 1 });
  const failure = await hurried.read(pdfOf(LINES), undefined).catch((error) => error);
  await hurried.close();
  expect([failure.code, failure.canPass]).toEqual(['too-slow', true]);
});

test('ranks renditions from the most faithful', () => {
  const labels = [
    'text/plain',
    'text/html',
    'text/rtf',
    'application/pdf',
    'image/tiff',
    'video/mp4',
  ];
  expect(labels.toReversed().sort((a, b) => renditionRank(a) - renditionRank(b))).toEqual(labels);
});
