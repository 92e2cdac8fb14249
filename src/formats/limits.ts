import { UnreadableError } from './unreadable.ts';

export const MEGABYTE = 1024 * 1024;

/** A hundred scanned pages fit; a typed note is a thousand times smaller. */
export const MAX_DOCUMENT_BYTES = 32 * MEGABYTE;
/** What the text and pictures of a DOCX may unpack to. */
export const MAX_UNPACKED_BYTES = 64 * MEGABYTE;
export const MAX_PAGES = 1000;
const MAX_SCANNED_PAGES = 100;
/** A letter page at 600 dots an inch has 34 million. */
export const MAX_IMAGE_PIXELS = 50_000_000;
/** XML elements or RTF groups inside one another. Real documents stay under fifty. */
export const MAX_NESTING = 512;
/** Documents encoded inside documents, such as a PDF in a C-CDA in a vendor's envelope. */
export const MAX_EMBEDDING = 3;

export const PARSE_TIME_LIMIT_MS = 30_000;
export const OCR_TIME_LIMIT_MS = 600_000;
export const WORKER_HEAP_MEGABYTES = 1024;

export function tooLarge(limit: string): UnreadableError {
  return new UnreadableError('too-large', `The document is over the limit of ${limit}.`);
}

export function tooManyBytes(limit: number): UnreadableError {
  return tooLarge(`${limit / MEGABYTE} MB`);
}

export function checkSize(byteLength: number): void {
  if (byteLength > MAX_DOCUMENT_BYTES) throw tooManyBytes(MAX_DOCUMENT_BYTES);
}

export function checkScannedPages(count: number): void {
  if (count > MAX_SCANNED_PAGES) throw tooLarge(`${MAX_SCANNED_PAGES} scanned pages`);
}

export function checkPixels(count: number): void {
  if (count > MAX_IMAGE_PIXELS) throw tooLarge(`${MAX_IMAGE_PIXELS / 1e6} million pixels an image`);
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw tooLarge(`${MAX_NESTING} levels of nesting`);
}
