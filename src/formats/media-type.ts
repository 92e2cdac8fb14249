import { UnreadableError } from './unreadable.ts';

/** From the cheapest and most faithful rendition to the least. */
const FORMATS = ['text', 'html', 'rtf', 'xml', 'docx', 'pdf', 'image'] as const;
export type Format = (typeof FORMATS)[number];

const LABELS: readonly (readonly [RegExp, Format])[] = [
  [/^text\/plain$/, 'text'],
  [/html/, 'html'],
  [/\brtf\b|richtext|rich text/, 'rtf'],
  [/wordprocessingml|msword|\bdocx\b/, 'docx'],
  [/^image\//, 'image'],
  [/\bxml\b|\bc?cda\b/, 'xml'],
  [/pdf\b/, 'pdf'],
  // One EHR labels its notes "ASCII Text".
  [/\btext\b/, 'text'],
];

/** Labels that say nothing about the content: no media type at all, or "some bytes". */
const VAGUE_LABEL = /^[^/]*$|octet-stream|unknown/;

const IMAGE_START = /^(?:\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP)/s;
const BLANK_START = String.raw`^(?:\xef\xbb\xbf)?\s*`;
const HTML_TAG = '(?:!doctype html|html|head|body|meta|style|div|span|p|pre|table|h[1-6]|font)';

/** Servers mislabel attachments, so a format's own first bytes outrank the label. */
const SIGNATURES: readonly (readonly [RegExp, Format])[] = [
  [new RegExp(`${BLANK_START}%PDF-`), 'pdf'],
  [new RegExp(String.raw`${BLANK_START}\{\\rtf`), 'rtf'],
  [new RegExp(String.raw`^PK\x03\x04`), 'docx'],
  [IMAGE_START, 'image'],
];
const MARKUP_STARTS: readonly (readonly [RegExp, Format])[] = [
  [new RegExp(String.raw`${BLANK_START}<${HTML_TAG}[\s>]`, 'i'), 'html'],
  [new RegExp(String.raw`${BLANK_START}<(?:\?xml|(?:\w+:)?ClinicalDocument)\b`), 'xml'],
];
const OLD_OFFICE_START = '\xd0\xcf\x11\xe0';
const SIGNATURE_BYTES = 256;

/** Of a document's renditions, the one with the lowest rank is tried first. */
export function renditionRank(contentType: string | undefined): number {
  const format = labelledFormat(essenceOf(contentType));
  return format ? FORMATS.indexOf(format) : FORMATS.length;
}

export function charsetOf(contentType: string | undefined): string | undefined {
  return contentType?.match(/;\s*charset\s*=\s*["']?([\w.:-]+)/i)?.[1];
}

export function signedFormat(bytes: Buffer): Format | undefined {
  return firstMatch(SIGNATURES, bytes.toString('latin1', 0, SIGNATURE_BYTES));
}

export function formatOf(bytes: Buffer, contentType: string | undefined): Format {
  const start = bytes.toString('latin1', 0, SIGNATURE_BYTES);
  const signed = firstMatch(SIGNATURES, start);
  if (signed) return signed;
  if (start.startsWith(OLD_OFFICE_START)) throw oldOfficeError(bytes);

  const label = essenceOf(contentType);
  const labelled = labelledFormat(label);
  if (labelled === 'html' || labelled === 'xml') return labelled;
  if (labelled === 'text' || (!labelled && VAGUE_LABEL.test(label))) {
    return firstMatch(MARKUP_STARTS, start) ?? 'text';
  }
  if (!labelled || labelled === 'image') {
    throw new UnreadableError('unsupported', 'The document is of a type that Gleaner cannot read.');
  }
  // Often a server's error page, which must not pass for the note.
  const name = labelled.toUpperCase();
  throw new UnreadableError('damaged', `The document is labelled as ${name} but is not ${name}.`);
}

function essenceOf(contentType = ''): string {
  const end = contentType.indexOf(';');
  return (end < 0 ? contentType : contentType.slice(0, end)).trim().toLowerCase();
}

function labelledFormat(label: string): Format | undefined {
  return firstMatch(LABELS, label);
}

function firstMatch(
  patterns: readonly (readonly [RegExp, Format])[],
  text: string,
): Format | undefined {
  return patterns.find(([pattern]) => pattern.test(text))?.[1];
}

/** Word wraps a DOCX with a password in its old container format. */
function oldOfficeError(bytes: Buffer): UnreadableError {
  return bytes.includes('EncryptedPackage', 0, 'utf16le')
    ? new UnreadableError('encrypted', 'The document is protected by a password.')
    : new UnreadableError(
        'unsupported',
        'The document is in an old Office format (.doc or .xls). Save it as DOCX, PDF or CSV.',
      );
}
