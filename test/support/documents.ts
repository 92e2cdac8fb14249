// Small documents in each format, built from text.
import { crc32, deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import UTIF from 'utif2';
import { renderPage } from '../../src/formats/pdf/render.ts';
import { withPdfium } from '../../src/formats/pdf/pdfium.ts';

const escapeXml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export const htmlOf = (lines) =>
  Buffer.from(
    `<html><body>${lines.map((line) => `<p>${escapeXml(line)}</p>`).join('')}</body></html>`,
  );

export function rtfOf(lines) {
  const escape = (line) =>
    line.replace(/[\\{}]/g, '\\$&').replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0)}?`);
  return Buffer.from(`{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}${lines.map(escape).join('\\par\n')}}`);
}

export const cdaWith = (component) =>
  Buffer.from(
    `<?xml version="1.0"?><ClinicalDocument xmlns="urn:hl7-org:v3"><title>Summary</title><component>${component}</component></ClinicalDocument>`,
  );

export function cdaOf(lines) {
  const text = lines.map((line) => `<paragraph>${escapeXml(line)}</paragraph>`).join('');
  return cdaWith(
    `<structuredBody><component><section><text>${text}</text></section></component></structuredBody>`,
  );
}

export function docxWith(body, parts = {}) {
  const document = strToU8(`<w:document xmlns:w="urn:word"><w:body>${body}</w:body></w:document>`);
  return Buffer.from(zipSync({ 'word/document.xml': document, ...parts }));
}

export const wordParagraph = (text) => `<w:p><w:r><w:t>${escapeXml(text)}</w:t></w:r></w:p>`;
export const docxOf = (lines) => docxWith(lines.map(wordParagraph).join(''));

/** Drawing commands for text at a place on a letter page, in points from the bottom left. */
export const drawText = (text, x, y) =>
  `BT /F1 12 Tf ${x} ${y} Td (${text.replace(/[\\()]/g, '\\$&')}) Tj ET\n`;

/** Each page is `{ content, image, fields, annotations }`; a gray image fills its page. */
export function pdfWith(pages, trailer = '') {
  const stream = (dictionary, data) =>
    `<<${dictionary} /Length ${data.length}>>\nstream\n${data}\nendstream`;
  const objects = [
    '',
    '',
    '<</Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding>>',
  ];
  const add = (object) => `${objects.push(object)} 0 R`;
  const addImage = ({ width, height, pixels }) =>
    add(
      stream(
        `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode`,
        deflateSync(pixels).toString('latin1'),
      ),
    );
  const form = [];
  const kids = pages.map(
    ({ content = '', image, fields = [] as string[], annotations = [] as string[] }) => {
      const widgets = fields.map((field) => add(`<</Type /Annot /Subtype /Widget /F 4 ${field}>>`));
      form.push(...widgets);
      const marks = annotations.map((entries) => add(`<</Type /Annot /F 4 ${entries}>>`));
      const scan = image ? `/XObject <</Scan ${addImage(image)}>>` : '';
      const contents = add(
        stream('', (image ? 'q 612 0 0 792 0 0 cm /Scan Do Q\n' : '') + content),
      );
      return add(
        `<</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Annots [${[...widgets, ...marks].join(' ')}] /Contents ${contents} /Resources <</Font <</F1 3 0 R>> ${scan}>>>>`,
      );
    },
  );
  const acroForm = `/AcroForm <</Fields [${form.join(' ')}] /DA (/F1 12 Tf) /DR <</Font <</F1 3 0 R>>>>>>`;
  objects[0] = `<</Type /Catalog /Pages 2 0 R ${form.length > 0 ? acroForm : ''}>>`;
  objects[1] = `<</Type /Pages /Count ${kids.length} /Kids [${kids.join(' ')}]>>`;

  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1} /Root 1 0 R ${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, 'latin1');
}

const LINES_A_PAGE = 40;

export function pdfOf(lines) {
  const pages = Array.from({ length: Math.ceil(lines.length / LINES_A_PAGE) }, (_, page) => ({
    content: lines
      .slice(page * LINES_A_PAGE, (page + 1) * LINES_A_PAGE)
      .map((line, index) => drawText(line, 72, 700 - 15 * index))
      .join(''),
  }));
  return pdfWith(pages);
}

/** The first page of `pdfOf(lines)` as gray pixels, as a scanner would see it. */
export function scanOf(lines) {
  const bytes = pdfOf(lines);
  return withPdfium(async (api) => {
    const address = api.pdfium.wasmExports.malloc(bytes.length);
    api.pdfium.HEAPU8.set(bytes, address);
    return renderPage(
      api,
      api.FPDF_LoadPage(api.FPDF_LoadMemDocument(address, bytes.length, ''), 0),
    );
  });
}

export function pngOf({ width, height, pixels }) {
  const uint32 = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
  };
  const rows = Array.from({ length: height }, (_, y) => [
    Buffer.of(0),
    pixels.subarray(y * width, (y + 1) * width),
  ]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([uint32(width), uint32(height), Buffer.of(8, 0, 0, 0, 0)])),
    chunk('IDAT', deflateSync(Buffer.concat(rows.flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Uncompressed pages of one size. */
export function tiffOf(pages) {
  const start = 1000;
  const directories = pages.map(({ width, height, pixels }, index) => ({
    t256: [width],
    t257: [height],
    t258: [8],
    t259: [1],
    t262: [1],
    t273: [start + index * pixels.length],
    t277: [1],
    t278: [height],
    t279: [pixels.length],
  }));
  const head = Buffer.concat([Buffer.from(UTIF.encode(directories))], start);
  return Buffer.concat([head, ...pages.map(({ pixels }) => pixels)]);
}
