import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import {
  cdaWith,
  docxWith,
  drawText,
  pdfOf,
  pdfWith,
  rtfOf,
  wordParagraph,
} from '../support/documents.ts';
import { read } from './reader.ts';

test.each([
  [
    '<table><tr><th>Packs<th>Years<tr><td><p>1</p><td><div>30</div></table>Next',
    'Packs\tYears\n1\t30\nNext',
  ],
  ['<table><tr><td>a<td><td>c<tr><td><td>b</table>', 'a\t\tc\n\tb'],
  ['<p>Smoker:\n <b>No</b>t known<br/>Next', 'Smoker: Not known\nNext'],
  ['<ul><li>no alcohol<li>smokes</ul><ol><li>one</ol>', '- no alcohol\n- smokes\n1. one'],
  ['<p><s>Never</s> <del>x</del><i style="display: none">y</i>Former', 'Former'],
  ['<p>30<sup>2</sup> &ge;&nbsp;20 &lt;5', '30 2 ≥ 20 <5'],
  ['<p><input type=checkbox>Never<input type=radio checked>Former', '[ ] Never [x] Former'],
  ['<head><title>t</title><style>p{}</style></head><pre>a\n  b</pre>', 'a\n  b'],
  ['Plain text\nsent as HTML, PSA < 4', 'Plain text\nsent as HTML, PSA < 4'],
  [
    '<p><span style="display:inline-block">27</span><span style="display:inline-block">1998</span>',
    '27 1998',
  ],
  [
    '<span style="display:table-cell">27</span><span style="display:block">1998</span><p>',
    '27\n1998',
  ],
])('reads the HTML %j', async (html, text) => {
  expect(await read(html, 'text/html')).toBe(text);
});

test.each([
  [String.raw`\trowd Pack years:\cell 27\cell 1998\cell\row Next`, 'Pack years:\t27\t1998\nNext'],
  [String.raw`\trowd a\cell\cell c\cell\row\trowd\cell b\cell\row`, 'a\t\tc\n\tb'],
  [String.raw`20\'9630 \u8805? \uc2\u189\'31\'32 ppd`, '20–30 ≥ ½ ppd'],
  [String.raw`\ansicpg1251 \'e4\'e0`, 'да'],
  [String.raw`{\*\generator x;}{\info{\title t}}{\strike Never }{\v hidden}Former`, 'Former'],
  [String.raw`{\field{\*\fldinst HYPERLINK x}{\fldrslt shown}}\tab 30{\super 2}`, 'shown\t30 2'],
  [String.raw`{\fonttbl{\f1 Wingdings;}}{\f1\'fe} Former {\f1\'a8} Never`, '☒ Former ☐ Never'],
])('reads the RTF %s', async (body, text) => {
  expect(await read(`{\\rtf1\\ansi ${body}}`)).toBe(text);
});

const cell = (text) => `<w:tc>${wordParagraph(text)}</w:tc>`;
const run = (text, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;

test.each([
  [
    'a table',
    `<w:tbl><w:tr>${['Years', '', '27'].map(cell).join('')}</w:tr></w:tbl>${wordParagraph('Next')}`,
    'Years\t\t27\nNext',
  ],
  [
    'tracked changes',
    `<w:p><w:del>${run('Never')}</w:del><w:ins>${run('For')}</w:ins>${run('mer')}</w:p>`,
    'Former',
  ],
  [
    'struck words',
    `<w:p>${run('Never', '<w:strike/>')}${run('Former', '<w:strike w:val="0"/>')}</w:p>`,
    'Former',
  ],
  ['a tick box', `<w:p><w:checkBox><w:checked/></w:checkBox>${run('Former')}</w:p>`, '[x] Former'],
])('reads a DOCX with %s', async (_, body, text) => {
  expect(await read(docxWith(body))).toBe(text);
});

test('reads a note that a DOCX imports whole', async () => {
  expect(await read(docxWith('<w:altChunk/>', { 'word/note.rtf': rtfOf(['Former']) }))).toBe(
    'Former',
  );
});

test("reads a C-CDA's titles and narrative, and not its coded entries", async () => {
  const table =
    '<table><tbody><tr><td>Pack years</td><td>27</td><td>1998</td></tr></tbody></table>';
  const section = `<section><title>Social History</title><text>${table}<content revised="delete">Never</content></text><entry><observation><text>coded</text></observation></entry></section>`;
  expect(
    await read(cdaWith(`<structuredBody><component>${section}</component></structuredBody>`)),
  ).toBe('Social History\nPack years\t27\t1998');
});

test('reads a compressed PDF inside a C-CDA', async () => {
  const data = gzipSync(pdfOf(['Former'])).toString('base64');
  const body = `<text mediaType="application/pdf" representation="B64" compression="GZ">${data}</text>`;
  expect(await read(cdaWith(`<nonXMLBody>${body}</nonXMLBody>`))).toBe('Former');
});

test('expands no entity that an XML file defines', async () => {
  const xml =
    '<?xml version="1.0"?><!DOCTYPE n [<!ENTITY e "expanded">]><note>He has &e; no complaints today</note>';
  expect(await read(xml)).toContain('He has &e; no complaints');
});

test("joins a PDF form's labels to the values that are drawn after them", async () => {
  const labels = drawText('Pack years:', 72, 700) + drawText('Quit:', 72, 685);
  const values = drawText('27', 200, 700) + drawText('1998', 260, 700) + drawText('2014', 200, 685);
  expect(await read(pdfWith([{ content: labels + values }]))).toBe(
    'Pack years:\t27\t1998\nQuit:\t2014',
  );
});

test("keeps a PDF's close cells apart", async () => {
  const content =
    drawText('Pack years:', 72, 700) + drawText('27', 145, 700) + drawText('1998', 170.5, 700);
  expect(await read(pdfWith([{ content }]))).toBe('Pack years:\t27\t1998');
});

test("keeps a PDF's two columns of prose apart", async () => {
  const column = (name) => [1, 2, 3].map((line) => `Line ${line} of the ${name} column of prose`);
  const draw = (lines, x) => lines.map((line, at) => drawText(line, x, 700 - 15 * at)).join('');
  const content = draw(column('left'), 72) + draw(column('right'), 320);
  const text = await read(pdfWith([{ content }]));
  expect(text.split(/\n+/)).toEqual([...column('left'), ...column('right')]);
});

test("keeps a PDF form's long answers beside their labels", async () => {
  const labels = ['Father:', 'Patient:', 'Mother:'];
  const answers = [
    'smoked two packs a day for forty years',
    'has never smoked or used any tobacco',
    'died of a stroke at the age of eighty',
  ];
  const draw = (lines, x) => lines.map((line, at) => drawText(line, x, 700 - 15 * at)).join('');
  const text = await read(pdfWith([{ content: draw(labels, 72) + draw(answers, 200) }]));
  expect(text.split('\n')).toEqual(labels.map((label, at) => `${label}\t${answers[at]}`));
});

test('reads what was ticked and typed in a PDF form', async () => {
  const box = (y, state) =>
    `/FT /Btn /T (b${y}) /Rect [72 ${y - 2} 84 ${y + 10}] /V /${state} /AS /${state} /AP <</N <</Yes 3 0 R>>>>`;
  const fields = [
    box(700, 'Off'),
    box(685, 'Yes'),
    '/FT /Tx /T (t) /Rect [200 666 260 682] /V (27)',
  ];
  const content =
    drawText('Never', 90, 700) + drawText('Former', 90, 685) + drawText('Pack years:', 72, 670);
  expect(await read(pdfWith([{ content, fields }]))).toBe('[ ] Never\n[x] Former\nPack years:\t27');
});

test('joins a PDF line that wrapped in mid-sentence, and no other', async () => {
  const full = 'He has come to talk about screening, and says that in all his life he has never';
  const text = await read(pdfOf([full, 'smoked.', 'no alcohol', full, 'Father: smokes']));
  expect(text).toBe(`${full} smoked.\nno alcohol\n${full}\nFather: smokes`);
});

test("reads the tick boxes of Word's RTF forms", async () => {
  const box = (state) =>
    String.raw`{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1${state}}}}{\fldrslt }}`;
  const boxes = [
    String.raw`\ffres0\ffdefres1`,
    String.raw`\ffres1`,
    String.raw`\ffres25\ffdefres1`,
  ];
  const rtf = String.raw`{\rtf1 ${boxes.map((state, at) => `${box(state)}choice ${at} `).join('')}}`;
  expect((await read(rtf)).trim()).toBe('[ ] choice 0 [x] choice 1 [x] choice 2');
});

test("plain RTF text is in the document's default font", async () => {
  const rtf = String.raw`{\rtf1\deff1{\fonttbl{\f0 Wingdings;}{\f1 Arial;}}Never \plain smoked}`;
  expect(await read(rtf)).toBe('Never smoked');
});

test("emphasis does not cut a sentence in a vendor's XML", async () => {
  const xml = '<?xml version="1.0"?><note>She is a <b>non</b>smoker these days.</note>';
  expect(await read(xml, 'text/xml')).toBe('note: She is a nonsmoker these days.');
});

const ENTRIES = ['Never smoker', 'Former smoker', 'Smokes ½ pack'];

test.each([
  ['its chosen entry', String.raw`\ffres1\ffdefres0`, '', 'Former smoker'],
  ['its default', String.raw`\ffres25\ffdefres2`, '', 'Smokes ½ pack'],
  ['its first entry', '', '', 'Never smoker'],
  ['its entry once, when the result repeats it', String.raw`\ffres1`, ENTRIES[1], 'Former smoker'],
  ['nothing, when it is struck out', String.raw`\strike\ffres1`, '', ''],
  ['nothing, when the entry is missing', String.raw`\ffres7`, '', ''],
])('an RTF drop-down gives %s', async (_, state, result, shown) => {
  const list = ENTRIES.map((entry) => String.raw`{\*\ffl ${entry.replace('½', "\\'bd")}}`).join('');
  const data = String.raw`{\*\formfield{\fftype2${state}{\*\ffname Tobacco}${list}}}`;
  const field = String.raw`{\field{\*\fldinst FORMDROPDOWN ${data}}{\fldrslt ${result}}}`;
  expect(await read(String.raw`{\rtf1 Was: ${field}. Is: ${field}.}`)).toBe(
    `Was: ${shown}. Is: ${shown}.`,
  );
});

test.each([
  ['its chosen entry', '<w:result w:val="1"/><w:default w:val="2"/>', '', '', 'Former smoker'],
  ['its default', '<w:default w:val="2"/>', '', '', 'Smokes ½ pack'],
  ['its first entry', '', '', '', 'Never smoker'],
  ['its entry once', '<w:result w:val="1"/>', '', run(ENTRIES[1]), 'Former smoker'],
  ['nothing, when it is struck out', '<w:result w:val="1"/>', '<w:strike/>', '', ''],
])('a DOCX drop-down gives %s', async (_, state, style, result, shown) => {
  const mark = (type, data = '') =>
    `<w:r><w:rPr>${style}</w:rPr><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
  const list = ENTRIES.map((entry) => `<w:listEntry w:val="${entry}"/>`).join('');
  const field = [
    mark('begin', `<w:ffData><w:ddList>${state}${list}</w:ddList></w:ffData>`),
    '<w:r><w:instrText>FORMDROPDOWN</w:instrText></w:r>',
    mark('separate'),
    result,
    mark('end'),
  ].join('');
  const body = `<w:p>${run('Was: ')}${field}${run('. Is: ')}${field}${run('.')}</w:p>`;
  expect(await read(docxWith(body))).toBe(`Was: ${shown}. Is: ${shown}.`);
});

// In 12-point Helvetica from x = 72, "not" runs from 138.7 to 155.4.
const MARGINS = drawText('Margins are not involved', 72, 700);
const strikeOut = (flags = '') =>
  `/Subtype /StrikeOut ${flags} /Rect [138 697 156 711] /QuadPoints [138 711 156 711 138 697 156 697]`;

test.each([
  ['a stroked line', { content: `${MARGINS} 138.7 703.5 m 155.4 703.5 l S` }],
  ['a thin rectangle, drawn first', { content: `138.7 703 20 0.6 re f ${MARGINS}` }],
  ['two lines', { content: `${MARGINS} 138.7 702.5 17 0.5 re f 138.7 704.5 17 0.5 re f` }],
  ['a line on a turned page', { content: `0 1 -1 0 792 0 cm ${MARGINS} 138.7 703 17 0.6 re f` }],
  ['an annotation', { content: MARGINS, annotations: [strikeOut()] }],
])('leaves out words that a PDF strikes with %s', async (_, page) => {
  expect(await read(pdfWith([page]))).toBe('Margins are involved');
});

test.each([
  ['an underline', { content: `${MARGINS} 138.7 698.5 17 0.6 re f` }],
  ['a highlight', { content: `1 1 0 rg 138.7 697 17 14 re f 0 g ${MARGINS}` }],
  ["a form's rule that runs on past them", { content: `${MARGINS} 138.7 703 300 0.6 re f` }],
  ['a hidden strike-out', { content: MARGINS, annotations: [strikeOut('/F 2')] }],
])('keeps words that a PDF marks with %s', async (_, page) => {
  expect(await read(pdfWith([page]))).toBe('Margins are not involved');
});
