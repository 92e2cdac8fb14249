// TextDecoder lacks the DOS code pages that RTF's \pc and \pca name.
import iconv from 'iconv-lite';
import { UnreadableError } from '../unreadable.ts';
import { isSymbolFont, SYMBOL_OFFSET, symbolText } from './symbols.ts';

const DOCUMENT_CODE_PAGES = new Map([
  ['mac', 'macintosh'],
  ['pc', 'cp437'],
  ['pca', 'cp850'],
]);

/** By the number after `\fcharset`. */
const FONT_CODE_PAGES = new Map([
  [77, 'macintosh'],
  [128, 'cp932'],
  [129, 'cp949'],
  [134, 'cp936'],
  [136, 'cp950'],
  [161, 'cp1253'],
  [162, 'cp1254'],
  [186, 'cp1257'],
  [204, 'cp1251'],
  [238, 'cp1250'],
]);

interface Font {
  name: string;
  codePage?: string;
}

/** A document's fonts and code pages, which say what characters its bytes stand for. */
export class RtfFonts {
  readonly #fonts = new Map<number, Font>();
  #codePage = 'cp1252';

  /** Passes over any control word that names no code page. */
  take(font: number, word: string, parameter: number): void {
    if (word === 'fcharset') this.#numbered(font).codePage = FONT_CODE_PAGES.get(parameter);
    else if (word === 'ansicpg' && parameter > 0) this.#codePage = codePageNumbered(parameter);
    else this.#codePage = DOCUMENT_CODE_PAGES.get(word) ?? this.#codePage;
  }

  extendName(font: number, text: string): void {
    this.#numbered(font).name += text.trimStart();
  }

  decode(font: number, bytes: Buffer): string {
    const { name, codePage = this.#codePage } = this.#numbered(font);
    if (!isSymbolFont(name)) return iconv.decode(bytes, codePage);
    return Array.from(bytes, (code) => symbolText(name, code)).join('');
  }

  character(font: number, code: number): string {
    const { name } = this.#numbered(font);
    const isSymbol = isSymbolFont(name) && (code < 0x100 || (code & 0xff00) === SYMBOL_OFFSET);
    return isSymbol ? symbolText(name, code) : String.fromCharCode(code);
  }

  #numbered(number: number): Font {
    return this.#fonts.getOrInsert(number, { name: '' });
  }
}

function codePageNumbered(number: number): string {
  const name = { 10000: 'macintosh', 65001: 'utf-8' }[number] ?? `cp${number}`;
  if (iconv.encodingExists(name)) return name;
  throw new UnreadableError('unsupported', 'The RTF declares an unknown code page.');
}
