import { expect, test } from '@jest/globals';
import { seededRandom } from '../../src/demo/patients/chance.ts';
import {
  docxWith,
  drawText,
  pdfWith,
  pngOf,
  scanOf,
  tiffOf,
  wordParagraph,
} from '../support/documents.ts';
import { read } from './reader.ts';

const FIRST = 'Former smoker with 35 pack-years.';
const SECOND = 'He stopped smoking during 2014.';
const [first, second] = [await scanOf([FIRST]), await scanOf([SECOND])];
const scan = (content) => read(content, undefined, { ocr: true });

test.each([
  ['an image', pngOf(first), [FIRST]],
  [
    'a fax with a page upside down',
    tiffOf([first, { ...second, pixels: second.pixels.toReversed() }]),
    [FIRST, SECOND],
  ],
  [
    'a PDF with a typed cover',
    pdfWith([{ content: drawText('Cover', 72, 700) }, { image: first }]),
    ['Cover', FIRST],
  ],
  [
    'a PDF with a fax stamp',
    pdfWith([{ image: first, content: drawText('Page 1', 72, 770) }]),
    ['Page 1', FIRST],
  ],
  [
    'a DOCX with a pasted scan',
    docxWith(wordParagraph('See'), { 'word/media/a.png': pngOf(first) }),
    ['See', FIRST],
  ],
])('reads %s by OCR, and only when asked', async (_, bytes, lines) => {
  const failure = await read(bytes).catch((error) => error);
  expect([failure.code, failure.canPass]).toEqual(['needs-ocr', true]);
  expect((await scan(bytes)).split(/\n+/)).toEqual(lines);
});

test('refuses a blank scan, and a damaged one', async () => {
  const blank = { width: 800, height: 800, pixels: new Uint8Array(640_000).fill(255) };
  await expect(scan(pngOf(blank))).rejects.toMatchObject({ code: 'empty' });
  await expect(scan(pngOf(first).subarray(0, 300))).rejects.toMatchObject({ code: 'damaged' });
});

test('refuses too many pixels or scanned pages before it reads any', async () => {
  const vast = pngOf({ width: 10_000, height: 10_000, pixels: new Uint8Array(0) });
  await expect(scan(vast)).rejects.toMatchObject({ code: 'too-large' });
  const image = { width: 1, height: 1, pixels: Uint8Array.of(0) };
  await expect(scan(pdfWith(Array(101).fill({ image })))).rejects.toMatchObject({
    code: 'too-large',
  });
});

test('reads the whole of a wide strip that lies on its side', async () => {
  const [top, width, height] = [250, 250, 1400];
  const pixels = Uint8Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    return first.pixels[(top + x) * first.width + height - 1 - y];
  });
  expect(await scan(pngOf({ width, height, pixels }))).toBe(FIRST);
});

test('gives no number in place of one that is smudged', async () => {
  const years = Array.from({ length: 12 }, (_, index) => 1986 + 3 * index);
  const page = await scanOf(
    years.map((year) => `${year} is the year when this patient stopped smoking`),
  );
  const random = seededRandom(1);
  // The years stand between 12% and 17% of the page's width.
  const isInYear = (index: number) => Math.abs((index % page.width) / page.width - 0.14) < 0.021;
  const pixels = page.pixels.map((tone, index) =>
    isInYear(index) && random() < 0.42 ? 255 : tone,
  );
  const text = await scan(pngOf({ ...page, pixels }));
  expect(text).toContain('[illegible]');
  expect(years).toEqual(expect.arrayContaining((text.match(/\d{4}/g) ?? []).map(Number)));
});
