// Each parser loads on first need, so that an HTML note does not wait for the PDF engine.
import { decodeText } from './decode.ts';
import { checkScannedPages, MAX_EMBEDDING, tooLarge } from './limits.ts';
import { charsetOf, formatOf, type Format } from './media-type.ts';
import type { Ocr } from './ocr/ocr.ts';
import { decodeMarkup } from './parsers/markup.ts';
import type { Embedded, Parsed } from './parsers/parsed.ts';
import { UnreadableError } from './unreadable.ts';

/** The text of a document and of all that it embeds. Without `ocr`, a scan is refused. */
export async function readDocument(
  document: Embedded,
  ocr: Ocr | undefined,
  depth = 0,
): Promise<string> {
  if (depth > MAX_EMBEDDING) throw tooLarge(`${MAX_EMBEDDING} documents inside one another`);
  const format = formatOf(document.bytes, document.contentType);
  try {
    const { text, documents = [], pictures = [] } = await parse(document, format, ocr);
    const texts = [text];
    for (const inner of documents) texts.push(await readDocument(inner, ocr, depth + 1));
    if (pictures.length > 0) texts.push(...(await readPictures(pictures, ocr)));
    return texts.filter((part) => part !== '').join('\n\n');
  } catch (error) {
    if (error instanceof UnreadableError) throw error;
    // A library's own message may quote the document.
    const name = format === 'image' ? format : format.toUpperCase();
    throw new UnreadableError('damaged', `The ${name} file is damaged.`);
  }
}

async function parse(
  { bytes, contentType }: Embedded,
  format: Format,
  ocr: Ocr | undefined,
): Promise<Parsed> {
  const charset = charsetOf(contentType);
  switch (format) {
    case 'text':
      return { text: decodeText(bytes, charset) };
    case 'html':
      return (await import('./parsers/html.ts')).parseHtml(decodeMarkup(bytes, charset));
    case 'xml':
      return (await import('./parsers/xml.ts')).parseXml(decodeMarkup(bytes, charset));
    case 'rtf':
      return (await import('./parsers/rtf.ts')).parseRtf(bytes);
    case 'docx':
      return (await import('./parsers/docx.ts')).parseDocx(bytes);
    case 'pdf':
      return { text: await (await import('./pdf/pdf.ts')).readPdf(bytes, ocr) };
    case 'image':
      return { text: await (await import('./ocr/image.ts')).readImage(bytes, ocr) };
  }
}

async function readPictures(pictures: readonly Buffer[], ocr: Ocr | undefined): Promise<string[]> {
  const { mayBeScan, readPicture } = await import('./ocr/image.ts');
  const scans = pictures.filter(mayBeScan);
  checkScannedPages(scans.length);
  const texts: string[] = [];
  for (const scan of scans) texts.push(await readPicture(scan, ocr));
  return texts;
}
