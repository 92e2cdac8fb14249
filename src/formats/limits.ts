import { UnreadableError } from './unreadable.ts';

export const MEGABYTE = 1024 * 1024;

/** A hundred scanned pages fit; a typed note is a thousand times smaller. */
export const MAX_DOCUMENT_BYTES = 32 * MEGABYTE;
/** What the text parts of a DOCX may unpack to. */
export const MAX_UNPACKED_BYTES = 64 * MEGABYTE;
export const MAX_PAGES = 1000;
export const MAX_SCANNED_PAGES = 100;
/** A letter page at 600 dots an inch has 34 million. */
export const MAX_IMAGE_PIXELS = 50_000_000;
/** Elements or RTF groups inside one another. Browsers stop at the same depth. */
export const MAX_NESTING = 512;
/** Documents encoded inside documents, such as a PDF in a C-CDA in a vendor's envelope. */
export const MAX_EMBEDDING = 3;

export const PARSE_TIME_LIMIT_MS = 30_000;
export const OCR_TIME_LIMIT_MS = 600_000;
export const WORKER_HEAP_MEGABYTES = 1024;

export function tooLarge(limit: string): UnreadableError {
  return new UnreadableError('too-large', `The document is over the limit of ${limit}.`);
}

export function checkSize(byteLength: number): void {
  if (byteLength > MAX_DOCUMENT_BYTES) throw tooLarge(`${MAX_DOCUMENT_BYTES / MEGABYTE} MB`);
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw tooLarge(`${MAX_NESTING} levels of nesting`);
}
