import { balanceHtml, tagSet } from './html-balance.ts';
import { scanTags, type Attributes, type MarkupHandler } from './markup.ts';
import type { Parsed } from './parsed.ts';
import { tickBoxText } from './symbols.ts';
import { TextBuilder } from './text-builder.ts';

const BLOCKS = tagSet(
  'address article aside blockquote caption center dd details div dl dt fieldset figcaption ' +
    'figure footer header hr legend li main nav ol p pre section summary table tr ul',
);
const HEADINGS = tagSet('h1 h2 h3 h4 h5 h6');
const CELLS = tagSet('td th');
/** An amended note strikes its wrong words out, and leaves them on the page. */
const UNREAD = tagSet('script style title template noscript xml del s strike');
const UNREAD_STYLE =
  /display\s*:\s*none|visibility\s*:\s*hidden|text-decoration[a-z-]*\s*:[a-z\s]{0,30}line-through/i;
const PREFORMATTED_STYLE = /white-space\s*:\s*(?:pre|break-spaces)/i;
const RAISED_STYLE = /vertical-align\s*:\s*super/i;
const BOX_STYLE = /display\s*:\s*(?:inline-|table-cell)|float\s*:\s*[lr]/i;
const BLOCK_STYLE = /display\s*:\s*(?:block|flex|grid|list-item|table(?!-cell))/i;
const LAYOUT_TAG = /<(?:br|p|div|tr|li|pre|h[1-6])[\s/>]/i;
const INLINE_PICTURE = /^data:image\/[\w+.-]+;base64,/i;

export function parseHtml(html: string): Parsed {
  // Plain text is often sent as HTML, and then its line breaks are all the layout it has.
  const writer = new HtmlWriter(!LAYOUT_TAG.test(html));
  scanTags(html, 'html', balanceHtml(writer));
  return writer.result();
}

interface Element {
  readonly unread: boolean;
  readonly preformatted: boolean;
  /** How a style sets it apart from the text beside it. */
  readonly apart?: 'line' | 'box';
  /** For a numbered list. */
  nextNumber?: number;
}

/** Writes balanced HTML as the text that a reader would see. */
export class HtmlWriter implements MarkupHandler {
  readonly #builder = new TextBuilder();
  readonly #pictures: Buffer[] = [];
  readonly #ancestors: Element[] = [];
  #current: Element;
  #rowHasCell = false;

  constructor(preformatted = false) {
    this.#current = { unread: false, preformatted };
  }

  open(name: string, attributes: Attributes): void {
    const parent = this.#current;
    const style = attributes.get('style') ?? '';
    this.#ancestors.push(parent);
    this.#current = {
      unread: parent.unread || isUnread(name, attributes, style),
      preformatted:
        parent.preformatted ||
        name === 'pre' ||
        name === 'textarea' ||
        PREFORMATTED_STYLE.test(style),
      apart: CELLS.has(name) ? undefined : apartnessOf(style),
      nextNumber: name === 'ol' ? 1 : undefined,
    };
    if (parent.unread) return;
    this.#startLayout(name);
    if (this.#current.unread) return;
    this.#setApart(this.#current);
    if (name === 'sup' || RAISED_STYLE.test(style)) this.#builder.endNumber();
    if (name === 'li') this.#builder.flow(parent.nextNumber ? `${parent.nextNumber++}. ` : '- ');
    if (name === 'input') this.#builder.flow(` ${inputText(attributes)} `);
    if (name === 'img') this.#takePicture(attributes.get('src') ?? '');
  }

  close(name: string): void {
    if (!this.#current.unread) this.#setApart(this.#current);
    this.#current = this.#ancestors.pop() ?? this.#current;
    if (this.#current.unread) return;
    if (CELLS.has(name)) {
      this.#builder.endCell();
      this.#rowHasCell = true;
    } else if (BLOCKS.has(name) || HEADINGS.has(name)) {
      this.#builder.endBlock();
    }
  }

  text(text: string): void {
    if (this.#current.unread) return;
    if (this.#current.preformatted) this.#builder.write(text);
    else this.#builder.flow(text);
  }

  result(): Parsed {
    return { text: this.#builder.toString(), pictures: this.#pictures };
  }

  #startLayout(name: string): void {
    if (name === 'tr') this.#rowHasCell = false;
    // A writer may leave out the row's own tag.
    if (CELLS.has(name) && !this.#rowHasCell) this.#builder.endBlock();
    if (name === 'br') this.#builder.newLine();
    else if (CELLS.has(name)) this.#builder.startCell(!this.#rowHasCell);
    else if (HEADINGS.has(name)) this.#builder.endBlock(2);
    else if (BLOCKS.has(name)) this.#builder.endBlock();
  }

  #setApart({ apart }: Element): void {
    if (apart === 'line') this.#builder.endBlock();
    if (apart === 'box') this.#builder.space();
  }

  #takePicture(source: string): void {
    if (!INLINE_PICTURE.test(source)) return;
    this.#pictures.push(Buffer.from(source.replace(INLINE_PICTURE, ''), 'base64'));
  }
}

function apartnessOf(style: string): Element['apart'] {
  if (style === '') return undefined;
  if (BLOCK_STYLE.test(style)) return 'line';
  return BOX_STYLE.test(style) ? 'box' : undefined;
}

function isUnread(name: string, attributes: Attributes, style: string): boolean {
  if (name === 'option') return !attributes.has('selected');
  return UNREAD.has(name) || attributes.has('hidden') || UNREAD_STYLE.test(style);
}

function inputText(attributes: Attributes): string {
  const type = attributes.get('type')?.toLowerCase() ?? 'text';
  if (type === 'checkbox' || type === 'radio') return tickBoxText(attributes.has('checked'));
  return ['text', 'number', 'date'].includes(type) ? (attributes.get('value') ?? '') : '';
}
