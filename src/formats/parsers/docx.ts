import { unzipSync } from 'fflate';
import { MAX_UNPACKED_BYTES, tooManyBytes } from '../limits.ts';
import { UnreadableError } from '../unreadable.ts';
import { decodeMarkup, scanXml } from './markup.ts';
import type { Parsed } from './parsed.ts';
import { WordWriter } from './word-writer.ts';

const BODY = /^word\/document\d*\.xml$/;
/** In reading order. */
const TEXT_PARTS = [
  /^word\/header\d*\.xml$/,
  BODY,
  /^word\/(?:footer\d*|footnotes|endnotes)\.xml$/,
];
/** Report generators import a note whole, and leave Word to convert it. */
const IMPORTED_PART = /\.(?:rtf|x?html?|mht|txt|docx)$|chunk[^/]*\.(?:dat|bin)$/i;
const PICTURE_PART = /(?:^|\/)media\/[^/]+$/;

export function parseDocx(bytes: Buffer): Parsed {
  const parts = unpack(bytes, [...TEXT_PARTS, IMPORTED_PART, PICTURE_PART]);
  const named = (pattern: RegExp): Buffer[] =>
    [...parts].filter(([name]) => pattern.test(name)).map(([, content]) => content);
  if (named(BODY).length === 0) {
    const message =
      'The file is a ZIP archive or a workbook, not a DOCX. Unpack it or save it as CSV.';
    throw new UnreadableError('unsupported', message);
  }

  const writer = new WordWriter();
  for (const part of TEXT_PARTS.flatMap(named)) scanXml(decodeMarkup(part), writer);
  return {
    text: writer.toString(),
    documents: named(IMPORTED_PART).map((part) => ({ bytes: part })),
    pictures: named(PICTURE_PART),
  };
}

/** A part never unpacks to more than it declares, so the limit holds before any is unpacked. */
function unpack(bytes: Buffer, wanted: readonly RegExp[]): Map<string, Buffer> {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!wanted.some((pattern) => pattern.test(name))) return false;
      total += Math.max(size, originalSize);
      if (total > MAX_UNPACKED_BYTES) throw tooManyBytes(MAX_UNPACKED_BYTES);
      return true;
    },
  });
  return new Map(Object.entries(parts).map(([name, part]) => [name, Buffer.from(part)]));
}
