import { MAX_IMAGE_PIXELS } from '../limits.ts';
import type { GrayImage } from '../ocr/gray-image.ts';
import { scratchFloats, type Pdfium } from './pdfium.ts';

const OBJECT = { text: 1, path: 2, image: 3, form: 5 } as const;
const INVISIBLE_TEXT = 3;
const GRAY_BITMAP = 1;
const WHITE = 0xffffffff;
/** 300 dots an inch. */
const PIXELS_PER_POINT = 300 / 72;
/** Some scanners call each pixel a point, which makes a letter page a yard high. */
const MAX_RENDERED_PIXELS = MAX_IMAGE_PIXELS / 4;

export interface Drawing {
  /** The share of the page that images cover. */
  readonly imageShare: number;
  readonly pathSegments: number;
  readonly textObjects: readonly number[];
}

export function surveyDrawing(api: Pdfium, page: number): Drawing {
  const textObjects: number[] = [];
  let imageArea = 0;
  let pathSegments = 0;

  function visit(object: number, scale: number): void {
    const type = api.FPDFPageObj_GetType(object);
    if (type === OBJECT.text) textObjects.push(object);
    if (type === OBJECT.path) pathSegments += api.FPDFPath_CountSegments(object);
    if (type === OBJECT.image) imageArea += scale * areaScale(api, object);
    if (type !== OBJECT.form) return;
    const innerScale = scale * areaScale(api, object);
    for (let index = api.FPDFFormObj_CountObjects(object) - 1; index >= 0; index -= 1) {
      visit(api.FPDFFormObj_GetObject(object, index), innerScale);
    }
  }

  for (let index = api.FPDFPage_CountObjects(page) - 1; index >= 0; index -= 1) {
    visit(api.FPDFPage_GetObject(page, index), 1);
  }
  const pageArea = api.FPDF_GetPageWidthF(page) * api.FPDF_GetPageHeightF(page);
  return { imageShare: imageArea / pageArea, pathSegments, textObjects };
}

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

/** An image is a unit square until its matrix scales it. */
function areaScale(api: Pdfium, object: number): number {
  api.FPDFPageObj_GetMatrix(object, api.scratch);
  const [a = 0, b = 0, c = 0, d = 0] = scratchFloats(api, 4);
  return Math.abs(a * d - b * c);
}
