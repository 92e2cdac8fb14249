import iconv from 'iconv-lite';
import { checkNesting } from '../limits.ts';
import { UnreadableError } from '../unreadable.ts';
import type { Parsed } from './parsed.ts';
import { RtfTickBox } from './rtf-tick-box.ts';
import { rtfTokens, type RtfToken } from './rtf-tokens.ts';
import * as words from './rtf-words.ts';
import { isSymbolFont, SYMBOL_OFFSET, symbolText } from './symbols.ts';
import { TextBuilder } from './text-builder.ts';

interface Group {
  destination: words.Destination;
  font: number;
  concealed: number;
  /** How many characters follow each `\u` for the sake of older readers. */
  fallbackLength: number;
  isAside?: boolean;
}

interface Font {
  name: string;
  codePage?: string;
}

export function parseRtf(bytes: Buffer): Parsed {
  const reader = new RtfReader();
  for (const token of rtfTokens(bytes.toString('latin1'))) reader.take(token);
  return reader.finish();
}

class RtfReader {
  readonly #builder = new TextBuilder();
  readonly #tickBox = new RtfTickBox();
  readonly #fonts = new Map<number, Font>();
  readonly #pictures: string[] = [];
  readonly #outer: Group[] = [];
  #group: Group = { destination: 'body', font: 0, concealed: 0, fallbackLength: 1 };
  #codePage = 'cp1252';
  #defaultFont = 0;
  #isStarred = false;
  #fallbackLeft = 0;
  /** Decoded together, since a character may span two escapes. */
  #undecoded = '';

  take(token: RtfToken): void {
    if (token.type === 'text') return this.#text(token.bytes);
    this.#decode();
    this.#fallbackLeft = 0;
    if (token.type === 'word') this.#word(token.word, token.parameter);
    else if (token.type === 'binary') this.#binary(token.bytes);
    else if (token.type === 'open') this.#open();
    else this.#close();
  }

  finish(): Parsed {
    if (this.#outer.length > 0) throw new UnreadableError('damaged', 'The RTF is cut short.');
    const pictures = this.#pictures.map((hex) => Buffer.from(hex.replace(/\s/g, ''), 'hex'));
    this.#decode();
    return { text: this.#builder.toString().replaceAll('\0', ''), pictures };
  }

  #open(): void {
    checkNesting(this.#outer.push(this.#group));
    this.#group = { ...this.#group, isAside: false };
  }

  #close(): void {
    if (this.#group.isAside) this.#builder.endBlock();
    this.#group = this.#outer.pop() ?? this.#group;
  }

  #text(bytes: string): void {
    const kept = bytes.slice(this.#fallbackLeft);
    this.#fallbackLeft -= bytes.length - kept.length;
    const { destination, font } = this.#group;
    if (destination === 'body') this.#undecoded += kept;
    else if (destination === 'fonts') this.#fontNumbered(font).name += kept.trimStart();
    else if (destination === 'picture') this.#pictures.push(`${this.#pictures.pop()}${kept}`);
  }

  #binary(bytes: string): void {
    if (this.#group.destination !== 'picture') return;
    this.#text(Buffer.from(bytes, 'latin1').toString('hex'));
  }

  #word(word: string, parameter: number | undefined): void {
    const group = this.#group;
    const wasStarred = this.#isStarred;
    this.#isStarred = word === '*';
    const box = this.#tickBox.take(word, parameter);
    if (box && group.destination === 'body') this.#write(box);
    if (group.destination === 'ignored' || this.#isStarred) return;
    const destination = words.DESTINATIONS.get(word) ?? (wasStarred ? 'ignored' : undefined);
    if (destination) {
      group.destination = destination;
      if (destination === 'picture') this.#pictures.push('');
      return;
    }
    this.#format(word, parameter);
    if (group.destination === 'body') this.#layOut(word, parameter);
  }

  #format(word: string, parameter = 1): void {
    const group = this.#group;
    const bit = words.CONCEALING_BITS.get(word);
    if (bit) group.concealed = parameter === 0 ? group.concealed & ~bit : group.concealed | bit;
    else if (word === 'plain') Object.assign(group, { concealed: 0, font: this.#defaultFont });
    else if (word === 'deff') this.#defaultFont = group.font = parameter;
    else if (word === 'f') group.font = parameter;
    else if (word === 'uc') group.fallbackLength = Math.max(0, parameter);
    else if (word === 'ansicpg' && parameter > 0) this.#codePage = codePageNumbered(parameter);
    else if (word === 'fcharset') {
      this.#fontNumbered(group.font).codePage = words.FONT_CODE_PAGES.get(parameter);
    } else this.#codePage = words.DOCUMENT_CODE_PAGES.get(word) ?? this.#codePage;
  }

  #layOut(word: string, parameter = 0): void {
    const builder = this.#builder;
    if (word === 'u') {
      this.#write(this.#character(parameter & 0xffff));
      this.#fallbackLeft = this.#group.fallbackLength;
    } else if (words.LINE_BREAKS.has(word)) {
      builder.newLine();
    } else if (word === 'cell' || word === 'nestcell') {
      builder.startCell(false);
    } else if (word === 'row' || word === 'nestrow') {
      builder.endCell();
      builder.endBlock();
      builder.startCell(true);
      builder.endCell();
    } else if (word === 'super' || (word === 'up' && parameter > 0)) {
      builder.endNumber();
    } else if (words.ASIDE.test(word)) {
      this.#group.isAside = true;
      builder.endBlock();
    } else {
      this.#write(words.CHARACTERS.get(word) ?? '');
    }
  }

  #character(code: number): string {
    const { name } = this.#fontNumbered(this.#group.font);
    const isSymbol = isSymbolFont(name) && (code < 0x100 || (code & 0xff00) === SYMBOL_OFFSET);
    return isSymbol ? symbolText(name, code) : String.fromCharCode(code);
  }

  #decode(): void {
    if (this.#undecoded === '') return;
    const bytes = Buffer.from(this.#undecoded, 'latin1');
    this.#undecoded = '';
    const { name, codePage = this.#codePage } = this.#fontNumbered(this.#group.font);
    this.#write(
      isSymbolFont(name)
        ? Array.from(bytes, (code) => symbolText(name, code)).join('')
        : iconv.decode(bytes, codePage),
    );
  }

  #write(text: string): void {
    if (this.#group.concealed === 0) this.#builder.write(text);
  }

  #fontNumbered(number: number): Font {
    const font = this.#fonts.get(number) ?? { name: '' };
    this.#fonts.set(number, font);
    return font;
  }
}

function codePageNumbered(number: number): string {
  const name = { 10000: 'macintosh', 65001: 'utf-8' }[number] ?? `cp${number}`;
  if (iconv.encodingExists(name)) return name;
  throw new UnreadableError('unsupported', 'The RTF declares an unknown code page.');
}
