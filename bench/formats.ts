// Each format beside the least work that could get words out of it, and `gleaner extract` end to end.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { createWorker, OEM } from 'tesseract.js';
import { createTextReader } from '../src/formats/index.ts';
import { withPdfium } from '../src/formats/pdf/pdfium.ts';
import { formatCsv } from '../src/formats/table.ts';
import { cdaOf, docxOf, htmlOf, pdfOf, pngOf, rtfOf, scanOf } from '../test/support/documents.ts';
import { CLI, measureNode, scratchFolder } from './support/processes.ts';
import { compare, report } from './support/ratio.ts';

const PAGE_LINES = 40;
const LONG_PAGES = 50;

const linesOf = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    index === 0
      ? 'Former smoker, 30 pack-years, quit in 2014.'
      : `Reading ${index}: blood pressure is controlled, and the dose stays as it is.`,
  );
const stripTags = (markup: string) => markup.replace(/<[^>]*>/g, ' ');

/** PDFium's own text of each page, with no layout and no search for scans. */
const rawPdfText = (bytes: Buffer) =>
  withPdfium(async (api) => {
    const { malloc, free } = api.pdfium.wasmExports;
    const [address, output] = [malloc(bytes.length), malloc(1 << 16)];
    api.pdfium.HEAPU8.set(bytes, address);
    const document = api.FPDF_LoadMemDocument(address, bytes.length, '');
    for (let index = 0; index < api.FPDF_GetPageCount(document); index += 1) {
      const page = api.FPDF_LoadPage(document, index);
      const text = api.FPDFText_LoadPage(page);
      api.FPDFText_GetText(text, 0, api.FPDFText_CountChars(text), output);
      api.FPDFText_ClosePage(text);
      api.FPDF_ClosePage(page);
    }
    api.FPDF_CloseDocument(document);
    [address, output].forEach((each) => free(each));
  });

const FORMATS = [
  ['text', (lines) => Buffer.from(lines.join('\n')), (bytes) => bytes.toString()],
  ['HTML', htmlOf, (bytes) => stripTags(bytes.toString())],
  ['C-CDA', cdaOf, (bytes) => stripTags(bytes.toString())],
  ['RTF', rtfOf, (bytes) => bytes.toString('latin1').replace(/\\\w+ ?|[{}]/g, '')],
  ['DOCX', docxOf, (bytes) => stripTags(strFromU8(unzipSync(bytes)['word/document.xml']))],
  ['PDF', pdfOf, rawPdfText],
] as const;

/** Gives the CPU seconds of all threads, which other work on the machine changes least. */
const repeat = (times: number, work: () => unknown) => async () => {
  const before = process.cpuUsage();
  for (let done = 0; done < times; done += 1) await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
};

const reader = createTextReader();
for (const [name, build, floor] of FORMATS) {
  for (const [pages, times] of [
    [1, 200],
    [LONG_PAGES, 5],
  ]) {
    const bytes = build(linesOf(pages * PAGE_LINES));
    const read = repeat(times, () => reader.read(bytes, undefined));
    await read();
    const { ratio, subjectSeconds } = await compare(
      repeat(times, () => floor(bytes)),
      read,
    );
    const milliseconds = ((1000 * subjectSeconds) / times).toPrecision(2);
    report(
      `${name}, ${pages}-page (${Number(milliseconds)} ms), share of the floor's speed`,
      ratio,
    );
  }
}

const scan = pngOf(await scanOf(linesOf(PAGE_LINES / 2)));
const data = createRequire(import.meta.url).resolve('@tesseract.js-data/eng');
const langPath = join(data, '../4.0.0_best_int');
const engine = await createWorker('eng', OEM.LSTM_ONLY, { langPath, cacheMethod: 'none' });
const ocr = await compare(
  repeat(1, () => engine.recognize(scan)),
  repeat(1, () => reader.read(scan, undefined, { ocr: true })),
);
report(
  `Scan, half a page (${ocr.subjectSeconds.toFixed(1)} s), share of bare Tesseract's`,
  ocr.ratio,
);
await Promise.all([engine.terminate(), reader.close()]);

const folder = scratchFolder();
function save(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const cpu =
  (...args: string[]) =>
  async () =>
    (await measureNode(args)).cpuSeconds;
const note = linesOf(PAGE_LINES).join('\n');
const rows = Array.from({ length: 10_000 }, (_, id) => ({ id, text: `${note} ${id}` }));

const start = await compare(cpu('-e', '0'), cpu(CLI, 'extract', save('note.txt', note)), 7);
report("extract, one note, times bare Node's start", 1 / start.ratio);

const SCAN_LINES = `require('readline').createInterface({ input: require('fs').createReadStream(process.argv[1]) })
  .on('line', (line) => JSON.parse(line).text.match(/smok|cig|tobac|gleason|margin/gi));`;
const jsonl = save('notes.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
mkdirSync(join(folder, 'notes'));
for (const { id, text } of rows) save(`notes/${id}.txt`, text);
const INPUTS = {
  JSONL: jsonl,
  CSV: save('notes.csv', formatCsv([['id', 'text'], ...rows.map(({ id, text }) => [id, text])])),
  files: join(folder, 'notes'),
};
for (const [name, path] of Object.entries(INPUTS)) {
  const { ratio } = await compare(cpu('-e', SCAN_LINES, jsonl), cpu(CLI, 'extract', path));
  report(`extract, 10,000 notes as ${name}, share of a JSONL scan's speed`, ratio);
}
