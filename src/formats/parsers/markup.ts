import { getEncoding } from 'encoding-sniffer/sniffer';
import { Tokenizer } from 'htmlparser2';
import { decodeText } from '../decode.ts';
import { checkNesting } from '../limits.ts';
import { UnreadableError } from '../unreadable.ts';

export type Attributes = ReadonlyMap<string, string>;

export interface MarkupHandler {
  open(name: string, attributes: Attributes): void;
  close(name: string): void;
  text(text: string): void;
}

export function decodeMarkup(bytes: Buffer, charset?: string): string {
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8' };
  return decodeText(bytes, getEncoding(bytes, options));
}

/** Names lose their prefix. Entities that the document defines are neither expanded nor fetched. */
export function scanXml(xml: string, handler: MarkupHandler): void {
  const open: string[] = [];
  scanTags(xml, 'xml', {
    open(name, attributes) {
      checkNesting(open.push(name));
      handler.open(localName(name), attributes);
    },
    close(name) {
      if (open.pop() !== name) throw malformed();
      handler.close(localName(name));
    },
    text: (text) => handler.text(text),
  });
  if (open.length > 0) throw malformed();
}

/** Reports tags as written, balanced or not. The library's own parser is quadratic in the depth. */
export function scanTags(markup: string, mode: 'xml' | 'html', handler: MarkupHandler): void {
  let tag = '';
  let attributes = new Map<string, string>();
  let attribute = '';
  let value = '';
  const nameAt = (start: number, end: number): string =>
    mode === 'xml' ? markup.slice(start, end) : markup.slice(start, end).toLowerCase();

  const tokenizer = new Tokenizer(
    { xmlMode: mode === 'xml' },
    {
      onopentagname(start, end) {
        tag = nameAt(start, end);
        attributes = new Map();
      },
      onattribname(start, end) {
        attribute = localName(nameAt(start, end));
        value = '';
      },
      onattribdata: (start, end) => (value += markup.slice(start, end)),
      onattribentity: (codePoint) => (value += String.fromCodePoint(codePoint)),
      onattribend: () => attributes.set(attribute, value),
      onopentagend: () => handler.open(tag, attributes),
      onselfclosingtag() {
        handler.open(tag, attributes);
        // In HTML, `<br/>` would otherwise count twice, since a lone `</br>` is a break too.
        if (mode === 'xml' || tag !== 'br') handler.close(tag);
      },
      onclosetag: (start, end) => handler.close(nameAt(start, end)),
      ontext: (start, end) => handler.text(markup.slice(start, end)),
      ontextentity: (codePoint) => handler.text(String.fromCodePoint(codePoint)),
      oncdata: (start, end, endOffset) => handler.text(markup.slice(start, end - endOffset)),
      oncomment() {},
      ondeclaration() {},
      onprocessinginstruction() {},
      onend() {},
    },
  );
  tokenizer.write(markup);
  tokenizer.end();
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

function malformed(): UnreadableError {
  return new UnreadableError('damaged', 'The XML is cut short, or its tags do not match.');
}
