import { signedFormat } from '../media-type.ts';
import { UnreadableError } from '../unreadable.ts';
import { scanXml } from './markup.ts';
import type { Embedded, Parsed } from './parsed.ts';
import { TextBuilder } from './text-builder.ts';

const NOT_BASE64 = /[^A-Za-z0-9+/=\s]/;
/** Base64 is wrapped in long lines, while words are short. */
const BASE64_START = /^\S{20}/;
/** Shorter runs that decode to nothing known are ids and hashes. */
const MIN_OPAQUE_LENGTH = 512;
const SIGNATURE_ELEMENT = /signature|certificate|digest/i;
const ESCAPED_DOCUMENT = /^(?:\{\\rtf|<[a-z!?])/i;
/** Emphasis inside a sentence is no field: "a <b>non</b>smoker". */
const EMPHASIS = /^(?:b|i|u|em|strong|span|font|bold|italic|underline)$/i;
const MIN_PASSAGE_WORDS = 4;
const MIN_PRINTABLE_SHARE = 0.9;

/** An envelope of unknown design: its fields as "name: value", then the documents that it carries. */
export function parseVendorXml(xml: string): Parsed {
  const builder = new TextBuilder();
  const documents: Embedded[] = [];
  const path: string[] = [];
  let hasPassage = false;
  let content = '';

  function takeDocument(value: string): boolean {
    if (path.some((name) => SIGNATURE_ELEMENT.test(name)) && isBase64(value)) return true;
    const document = toEmbedded(value);
    if (document) documents.push(document);
    return document !== undefined;
  }

  function takeContent(): void {
    const value = content.trim();
    content = '';
    if (value === '' || takeDocument(value)) return;
    hasPassage ||= value.split(/\s+/, MIN_PASSAGE_WORDS).length === MIN_PASSAGE_WORDS;
    builder.write(value);
  }

  scanXml(xml, {
    open(name, attributes) {
      if (EMPHASIS.test(name)) return;
      takeContent();
      path.push(name);
      for (const value of attributes.values()) takeDocument(value.trim());
      // A container's name is a heading, so that family history stays the family's.
      builder.endBlock();
      builder.flow(`${name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ')}: `);
    },
    close(name) {
      if (EMPHASIS.test(name)) return;
      takeContent();
      path.pop();
      builder.endBlock();
    },
    text: (text) => (content += text),
  });

  if (!hasPassage && documents.length === 0) {
    throw new UnreadableError('unsupported', 'The XML is not a C-CDA and holds no readable note.');
  }
  return { text: hasPassage ? builder.toString() : '', documents };
}

function toEmbedded(value: string): Embedded | undefined {
  if (ESCAPED_DOCUMENT.test(value)) {
    const type = value.startsWith('<?xml') ? 'xml' : 'html';
    return { bytes: Buffer.from(value), contentType: `text/${type}; charset=utf-8` };
  }
  if (!isBase64(value)) return undefined;
  const bytes = Buffer.from(value, 'base64');
  if (signedFormat(bytes) || isMostlyWords(bytes)) return { bytes };
  if (value.length < MIN_OPAQUE_LENGTH) return undefined;
  throw new UnreadableError('unsupported', 'The XML holds encoded content of an unknown type.');
}

function isBase64(value: string): boolean {
  return BASE64_START.test(value) && !NOT_BASE64.test(value);
}

function isMostlyWords(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, MIN_OPAQUE_LENGTH);
  const printable = start.replace(/[^\s -~]/g, '');
  return start.includes(' ') && printable.length >= MIN_PRINTABLE_SHARE * start.length;
}
