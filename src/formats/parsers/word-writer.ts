import type { Attributes, MarkupHandler } from './markup.ts';
import { symbolText, tickBoxText } from './symbols.ts';
import { TextBuilder } from './text-builder.ts';

/** Tracked deletions, earlier formatting, tab stops, and the second copy of a text box. */
const UNREAD = new Set(['del', 'moveFrom', 'rPrChange', 'pPrChange', 'tabs', 'Fallback']);
const CONCEALING = new Set(['strike', 'dstrike', 'vanish']);
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['noBreakHyphen', '-'],
]);

const FIELD_PARTS = new Set(['checkBox', 'ddList', 'default', 'checked', 'result', 'listEntry']);

/** A tick box or a drop-down, whose state stands in attributes and has no text. */
interface FormField {
  readonly entries: string[];
  /** Stands in while there is no `value`. */
  default?: Attributes;
  value?: Attributes;
}

/** Writes WordprocessingML as the text that a reader would see. */
export class WordWriter implements MarkupHandler {
  readonly #builder = new TextBuilder();
  #unreadDepth = 0;
  #inText = false;
  #runIsConcealed = false;
  #rowHasCell = false;
  #field: FormField = { entries: [] };
  /** What a drop-down shows, unless its result has text of its own. */
  #chosenEntry = '';

  open(name: string, attributes: Attributes): void {
    if (this.#unreadDepth > 0 || UNREAD.has(name)) this.#unreadDepth += 1;
    else if (name === 't') this.#inText = true;
    else if (name === 'r') this.#runIsConcealed = false;
    else if (CONCEALING.has(name)) this.#runIsConcealed ||= isOn(attributes);
    else if (FIELD_PARTS.has(name)) this.#describeField(name, attributes);
    else this.#layOut(name, attributes);
  }

  close(name: string): void {
    if (this.#unreadDepth > 0) this.#unreadDepth -= 1;
    else if (name === 't') this.#inText = false;
    else if (name === 'p') this.#builder.newLine();
    else if (name === 'tr') this.#builder.endBlock();
    else if (name === 'checkBox') this.#builder.flow(`${tickBoxText(isTicked(this.#field))} `);
    else if (name === 'ddList')
      this.#chosenEntry = this.#runIsConcealed ? '' : chosenEntry(this.#field);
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

  #describeField(name: string, attributes: Attributes): void {
    if (name === 'checkBox' || name === 'ddList') this.#field = { entries: [] };
    else if (name === 'listEntry') this.#field.entries.push(attributes.get('val') ?? '');
    else if (name === 'default') this.#field.default = attributes;
    else this.#field.value = attributes;
  }

  #layOut(name: string, attributes: Attributes): void {
    const builder = this.#builder;
    if (name === 'p') builder.endBlock();
    else if (name === 'br' || name === 'cr') builder.newLine();
    else if (name === 'numId' && isOn(attributes)) builder.flow('- ');
    else if (name === 'tr') this.#rowHasCell = false;
    else if (name === 'tc') builder.startCell(!this.#rowHasCell);
    else if (attributes.get('fldCharType') === 'end') this.#write(this.#chosenEntry);
    else if (name === 'vertAlign' && attributes.get('val') === 'superscript') builder.endNumber();
    else if (name === 'sym') this.#write(symbolOf(attributes));
    else this.#write(CHARACTERS.get(name) ?? '');
  }

  #write(text: string): void {
    if (this.#chosenEntry !== '' && text.trim() !== '') this.#chosenEntry = '';
    if (!this.#runIsConcealed) this.#builder.write(text);
  }
}

function isOn(attributes: Attributes): boolean {
  return !['0', 'false', 'off'].includes(attributes.get('val') ?? '1');
}

function isTicked(field: FormField): boolean {
  const state = field.value ?? field.default;
  return state !== undefined && isOn(state);
}

function chosenEntry(field: FormField): string {
  const state = field.value ?? field.default;
  return field.entries[Number(state?.get('val') ?? 0)] ?? '';
}

function symbolOf(attributes: Attributes): string {
  const code = Number.parseInt(attributes.get('char') ?? '', 16);
  return symbolText(attributes.get('font') ?? '', code);
}
