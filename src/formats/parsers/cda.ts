import { unzipSync, inflateRawSync } from 'node:zlib';
import { MAX_DOCUMENT_BYTES, tooManyBytes } from '../limits.ts';
import { UnreadableError } from '../unreadable.ts';
import { HtmlWriter } from './html.ts';
import { scanXml, type Attributes } from './markup.ts';
import type { Embedded, Parsed } from './parsed.ts';

/** The narrative block is HTML under other names. */
const HTML_NAMES = new Map([
  ['title', 'h2'],
  ['text', 'div'],
  ['paragraph', 'p'],
  ['list', 'ul'],
  ['item', 'li'],
  ['content', 'span'],
  ['footnote', 'p'],
]);

/** Reads each section's title and narrative, which the author attested; coded entries repeat them. */
export function parseCda(xml: string): Parsed {
  const writer = new HtmlWriter();
  const documents: Embedded[] = [];
  const path: string[] = [];
  let narrativeDepth = 0;
  let body: { attributes: Attributes; content: string } | undefined;

  scanXml(xml, {
    open(name, attributes) {
      const parent = path.at(-1);
      path.push(name);
      if (parent === 'nonXMLBody' && name === 'text') body = { attributes, content: '' };
      const startsNarrative = parent === 'section' && (name === 'title' || name === 'text');
      if (narrativeDepth === 0 && !startsNarrative) return;
      narrativeDepth += 1;
      const isDeleted = attributes.get('revised') === 'delete';
      writer.open(isDeleted ? 'del' : htmlName(name), attributes);
    },
    close(name) {
      path.pop();
      if (body && path.at(-1) === 'nonXMLBody') {
        documents.push(toEmbedded(body.attributes, body.content));
        body = undefined;
      }
      if (narrativeDepth === 0) return;
      narrativeDepth -= 1;
      writer.close(htmlName(name));
    },
    text(text) {
      if (body && path.at(-1) === 'text') body.content += text;
      if (narrativeDepth > 0) writer.text(text);
    },
  });
  return { text: writer.result().text, documents };
}

function htmlName(name: string): string {
  return HTML_NAMES.get(name) ?? name;
}

function toEmbedded(attributes: Attributes, content: string): Embedded {
  if (content.trim() === '') {
    throw new UnreadableError('unsupported', 'The C-CDA refers to a body that it does not hold.');
  }
  const contentType = attributes.get('mediaType') ?? 'text/plain';
  if (attributes.get('representation')?.toUpperCase() !== 'B64') {
    return { bytes: Buffer.from(content), contentType: `${contentType}; charset=utf-8` };
  }
  const bytes = decompress(Buffer.from(content, 'base64'), attributes.get('compression'));
  const charset = attributes.get('charset');
  return { bytes, contentType: charset ? `${contentType}; charset=${charset}` : contentType };
}

function decompress(bytes: Buffer, compression: string | undefined): Buffer {
  if (!compression) return bytes;
  const inflate = compression === 'DF' ? inflateRawSync : unzipSync;
  try {
    return inflate(bytes, { maxOutputLength: MAX_DOCUMENT_BYTES });
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw isTooLarge ? tooManyBytes(MAX_DOCUMENT_BYTES) : error;
  }
}
