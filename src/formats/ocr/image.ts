import { imageSize } from 'image-size';
import { checkPixels } from '../limits.ts';
import { signedFormat } from '../media-type.ts';
import { illegible, needsOcr } from '../unreadable.ts';
import { toPgm } from './gray-image.ts';
import type { Ocr } from './ocr.ts';
import { isTiff, tiffPages } from './tiff.ts';

/** A logo or a signature has fewer, and a pasted paragraph more. */
const MIN_SCAN_PIXELS = 250_000;

export async function readImage(bytes: Buffer, ocr: Ocr | undefined): Promise<string> {
  const texts = await recognizePages(bytes, ocr);
  if (texts.includes(undefined)) throw illegible(texts.indexOf(undefined) + 1);
  return texts.join('\n\n');
}

/** A picture in a typed document, where a photograph with no legible words is to be expected. */
export async function readPicture(bytes: Buffer, ocr: Ocr | undefined): Promise<string> {
  return (await recognizePages(bytes, ocr)).map((text) => text ?? '').join('\n\n');
}

export function mayBeScan(bytes: Buffer): boolean {
  if (signedFormat(bytes) !== 'image') return false;
  try {
    return countPixels(bytes) >= MIN_SCAN_PIXELS;
  } catch {
    // A broken logo shows a reader nothing either.
    return false;
  }
}

async function recognizePages(
  bytes: Buffer,
  ocr: Ocr | undefined,
): Promise<(string | undefined)[]> {
  if (!ocr) throw needsOcr();
  if (!isTiff(bytes)) {
    checkPixels(countPixels(bytes));
    return [await ocr.read(bytes)];
  }
  const texts: (string | undefined)[] = [];
  for (const page of tiffPages(bytes)) texts.push(await ocr.read(toPgm(page)));
  return texts;
}

function countPixels(bytes: Buffer): number {
  const { width, height } = imageSize(bytes);
  return width * height;
}
