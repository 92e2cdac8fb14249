import type { Attributes, MarkupHandler } from './markup.ts';
import { symbolText } from './symbols.ts';
import { TextBuilder } from './text-builder.ts';

/** Tracked deletions, earlier formatting, tab stops, and the second copy of a text box. */
const UNREAD = new Set(['del', 'moveFrom', 'rPrChange', 'pPrChange', 'tabs', 'Fallback']);
const CONCEALING = new Set(['strike', 'dstrike', 'vanish']);
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['noBreakHyphen', '-'],
]);

/** Writes WordprocessingML as the text that a reader would see. */
export class WordWriter implements MarkupHandler {
  readonly #builder = new TextBuilder();
  #unreadDepth = 0;
  #inText = false;
  #runIsConcealed = false;
  #rowHasCell = false;
  #boxIsTicked = false;

  open(name: string, attributes: Attributes): void {
    if (this.#unreadDepth > 0 || UNREAD.has(name)) this.#unreadDepth += 1;
    else if (name === 't') this.#inText = true;
    else if (name === 'r') this.#runIsConcealed = false;
    else if (CONCEALING.has(name)) this.#runIsConcealed ||= isOn(attributes);
    else if (name === 'default' || name === 'checked') this.#boxIsTicked = isOn(attributes);
    else this.#layOut(name, attributes);
  }

  close(name: string): void {
    if (this.#unreadDepth > 0) this.#unreadDepth -= 1;
    else if (name === 't') this.#inText = false;
    else if (name === 'p') this.#builder.newLine();
    else if (name === 'tr') this.#builder.endBlock();
    else if (name === 'checkBox') this.#builder.flow(this.#boxIsTicked ? '[x] ' : '[ ] ');
    else if (name === 'tc') {
      this.#builder.endCell();
      this.#rowHasCell = true;
    }
  }

  text(text: string): void {
    if (this.#inText) this.#write(text);
  }

  toString(): string {
    return this.#builder.toString();
  }

  #layOut(name: string, attributes: Attributes): void {
    const builder = this.#builder;
    if (name === 'p') builder.endBlock();
    else if (name === 'br' || name === 'cr') builder.newLine();
    else if (name === 'numId' && isOn(attributes)) builder.flow('- ');
    else if (name === 'tr') this.#rowHasCell = false;
    else if (name === 'tc') builder.startCell(!this.#rowHasCell);
    else if (name === 'checkBox') this.#boxIsTicked = false;
    else if (name === 'vertAlign' && attributes.get('val') === 'superscript') builder.endNumber();
    else if (name === 'sym') this.#write(symbolOf(attributes));
    else this.#write(CHARACTERS.get(name) ?? '');
  }

  #write(text: string): void {
    if (!this.#runIsConcealed) this.#builder.write(text);
  }
}

function isOn(attributes: Attributes): boolean {
  return !['0', 'false', 'off'].includes(attributes.get('val') ?? '1');
}

function symbolOf(attributes: Attributes): string {
  const code = Number.parseInt(attributes.get('char') ?? '', 16);
  return symbolText(attributes.get('font') ?? '', code);
}
