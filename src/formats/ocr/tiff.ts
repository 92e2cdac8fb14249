import UTIF, { type IFD } from 'utif2';
import { checkPixels, checkScannedPages } from '../limits.ts';
import type { GrayImage } from './gray-image.ts';

const TAG = { width: 't256', height: 't257', xResolution: 't282', yResolution: 't283' } as const;
const MAX_ROW_REPEAT = 2;

export function isTiff(bytes: Buffer): boolean {
  return ['II*\0', 'MM\0*'].includes(bytes.toString('latin1', 0, 4));
}

/** A fax is one TIFF of many pages, of which the OCR engine would read only the first. */
export function* tiffPages(bytes: Buffer): Generator<GrayImage> {
  const pages = UTIF.decode(bytes);
  checkScannedPages(pages.length);
  for (const page of pages) checkPixels(tagValue(page, TAG.width) * tagValue(page, TAG.height));
  for (const tags of pages) {
    // Decoded into a copy, so that each page's pixels are freed in turn.
    const page = { ...tags };
    UTIF.decodeImage(bytes, page);
    yield toGray(page);
  }
}

function toGray(page: IFD): GrayImage {
  const rgba = UTIF.toRGBA8(page);
  // A fax in standard mode has half as many dots down as across.
  const aspect = tagValue(page, TAG.xResolution) / tagValue(page, TAG.yResolution);
  const repeat = Math.min(Math.round(aspect) || 1, MAX_ROW_REPEAT);
  const { width } = page;
  const height = page.height * repeat;
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y += 1) {
    const row = Math.floor(y / repeat) * width;
    // Green stands in for brightness.
    for (let x = 0; x < width; x += 1) pixels[y * width + x] = rgba[4 * (row + x) + 1] ?? 0;
  }
  return { width, height, pixels };
}

/** A tag holds a number or a fraction. */
function tagValue(page: IFD, tag: string): number {
  const [value] = (page[tag] ?? []) as unknown as (number | [number, number])[];
  return Array.isArray(value) ? value[0] / value[1] : Number(value);
}
