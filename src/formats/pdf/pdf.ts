import { checkScannedPages, MAX_PAGES, tooLarge } from '../limits.ts';
import { isPhotograph, toPgm } from '../ocr/gray-image.ts';
import type { Ocr } from '../ocr/ocr.ts';
import { illegible, needsOcr, UnreadableError } from '../unreadable.ts';
import { surveyDrawing, type Drawing } from './drawing.ts';
import { prepareForm } from './form.ts';
import { layOutPage, type Run } from './layout.ts';
import { damaged, loadPage, withPdfium, type Pdfium } from './pdfium.ts';
import { hideText, renderPage } from './render.ts';
import { readRuns, type PageText } from './runs.ts';
import { readStrikeOutAnnotations } from './strikes.ts';

const PASSWORD_ERRORS = new Set([4, 5]);
const FLATTENED = 1;

/** More than a stamp or a watermark has. */
const MIN_TYPED_CHARACTERS = 200;
/** Logos and signatures cover less. */
const MIN_SCAN_SHARE = 0.12;
/** Above this, an image under typed text is letterhead, or a scan that has been read already. */
const BACKGROUND_SHARE = 0.8;
/** Some printer drivers turn letters into outlines, of some twenty segments each. */
const MIN_OUTLINED_SEGMENTS = 1000;
const MAX_UNMAPPED_SHARE = 0.2;

interface Page {
  /** Empty when the page's fonts hide which letters they draw. */
  readonly typed: string;
  readonly hasTypedBody: boolean;
  readonly isScanned: boolean;
}

export function readPdf(bytes: Buffer, ocr: Ocr | undefined): Promise<string> {
  return withPdfium(async (api) => {
    const address = api.pdfium.wasmExports.malloc(bytes.length);
    api.pdfium.HEAPU8.set(bytes, address);
    const document = api.FPDF_LoadMemDocument(address, bytes.length, '');
    if (!document) throw PASSWORD_ERRORS.has(api.FPDF_GetLastError()) ? encrypted() : damaged();
    if (!bytes.includes('%%EOF')) throw damaged();
    const text = await readPages(api, document, ocr);
    api.FPDF_CloseDocument(document);
    api.pdfium.wasmExports.free(address);
    return text;
  });
}

async function readPages(api: Pdfium, document: number, ocr: Ocr | undefined): Promise<string> {
  const count = api.FPDF_GetPageCount(document);
  if (count > MAX_PAGES) throw tooLarge(`${MAX_PAGES} pages`);
  const tickBoxes = prepareForm(api, document, count);
  const pages = Array.from({ length: count }, (_, index) =>
    readPage(api, document, index, tickBoxes[index] ?? []),
  );
  checkScannedPages(pages.filter(({ isScanned }) => isScanned).length);

  const texts: string[] = [];
  for (const [index, { typed, hasTypedBody, isScanned }] of pages.entries()) {
    texts.push(typed);
    if (!isScanned) continue;
    if (!ocr) throw needsOcr();
    const page = loadPage(api, document, index);
    if (typed !== '') hideText(api, surveyDrawing(api, page));
    const image = renderPage(api, page);
    api.FPDF_ClosePage(page);
    const scanned = await ocr.read(toPgm(image));
    if (scanned === undefined && !hasTypedBody && !isPhotograph(image)) throw illegible(index + 1);
    texts.push(scanned ?? '');
  }
  return texts.filter((text) => text !== '').join('\n\n');
}

function readPage(api: Pdfium, document: number, index: number, tickBoxes: readonly Run[]): Page {
  let page = loadPage(api, document, index);
  const annotated = readStrikeOutAnnotations(api, page);
  // What was typed into a form or a text box is apart from the page until it is flattened.
  if (api.FPDFPage_Flatten(page, 0) === FLATTENED) {
    api.FPDF_ClosePage(page);
    page = loadPage(api, document, index);
  }
  const drawing = surveyDrawing(api, page);
  const text = readRuns(api, page, { annotated, drawn: drawing.simplePaths });
  api.FPDF_ClosePage(page);

  if (text.unmapped > MAX_UNMAPPED_SHARE * text.characters) {
    return { typed: '', hasTypedBody: false, isScanned: true };
  }
  const hasTypedBody = text.bodyCharacters >= MIN_TYPED_CHARACTERS;
  return {
    typed: layOutPage([...text.runs, ...tickBoxes]),
    hasTypedBody,
    isScanned: mayHideText(drawing, text),
  };
}

function mayHideText({ imageShare, pathSegments }: Drawing, text: PageText): boolean {
  if (text.bodyCharacters >= MIN_TYPED_CHARACTERS) {
    return imageShare >= MIN_SCAN_SHARE && imageShare < BACKGROUND_SHARE;
  }
  const smallestScan = text.bodyCharacters === 0 ? MIN_SCAN_SHARE / 4 : MIN_SCAN_SHARE;
  return imageShare >= smallestScan || pathSegments >= MIN_OUTLINED_SEGMENTS;
}

function encrypted(): UnreadableError {
  return new UnreadableError('encrypted', 'The PDF is protected by a password.');
}
