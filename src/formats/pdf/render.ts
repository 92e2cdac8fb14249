import { MAX_IMAGE_PIXELS } from '../limits.ts';
import type { GrayImage } from '../ocr/gray-image.ts';
import type { Drawing } from './drawing.ts';
import type { Pdfium } from './pdfium.ts';

const INVISIBLE_TEXT = 3;
const GRAY_BITMAP = 1;
const WHITE = 0xffffffff;
/** 300 dots an inch. */
const PIXELS_PER_POINT = 300 / 72;
/** Some scanners call each pixel a point, which makes a letter page a yard high. */
const MAX_RENDERED_PIXELS = MAX_IMAGE_PIXELS / 4;

export function hideText(api: Pdfium, { textObjects }: Drawing): void {
  for (const object of textObjects) api.FPDFTextObj_SetTextRenderMode(object, INVISIBLE_TEXT);
}

export function renderPage(api: Pdfium, page: number): GrayImage {
  const [pageWidth, pageHeight] = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const largestScale = Math.sqrt(MAX_RENDERED_PIXELS / (pageWidth * pageHeight));
  const scale = Math.min(PIXELS_PER_POINT, largestScale);
  // PDFium pads each row to four bytes.
  const width = 4 * Math.ceil((pageWidth * scale) / 4);
  const height = Math.ceil(pageHeight * scale);

  const bitmap = api.FPDFBitmap_CreateEx(width, height, GRAY_BITMAP, 0, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0);
  const start = api.FPDFBitmap_GetBuffer(bitmap);
  const pixels = api.pdfium.HEAPU8.slice(start, start + width * height);
  api.FPDFBitmap_Destroy(bitmap);
  return { width, height, pixels };
}
