import { checkNesting } from '../limits.ts';
import { UnreadableError } from '../unreadable.ts';
import type { Parsed } from './parsed.ts';
import { RtfFonts } from './rtf-fonts.ts';
import { RtfFormField } from './rtf-form-field.ts';
import { rtfTokens, type RtfToken } from './rtf-tokens.ts';
import * as words from './rtf-words.ts';
import { TextBuilder } from './text-builder.ts';

interface Group {
  destination: words.Destination;
  font: number;
  concealed: number;
  /** How many characters follow each `\u` for the sake of older readers. */
  fallbackLength: number;
  isAside?: boolean;
  isFieldResult?: boolean;
}

export function parseRtf(bytes: Buffer): Parsed {
  const reader = new RtfReader();
  for (const token of rtfTokens(bytes.toString('latin1'))) reader.take(token);
  return reader.finish();
}

class RtfReader {
  readonly #builder = new TextBuilder();
  readonly #fonts = new RtfFonts();
  readonly #pictures: string[] = [];
  readonly #outer: Group[] = [];
  #group: Group = { destination: 'body', font: 0, concealed: 0, fallbackLength: 1 };
  #field = new RtfFormField();
  /** What a drop-down shows, unless its result has text of its own. */
  #chosenEntry = '';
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
    this.#group = { ...this.#group, isAside: false, isFieldResult: false };
  }

  #close(): void {
    if (this.#group.isFieldResult) this.#write(this.#chosenEntry);
    if (this.#group.isAside) this.#builder.endBlock();
    this.#group = this.#outer.pop() ?? this.#group;
  }

  #text(bytes: string): void {
    const kept = bytes.slice(this.#fallbackLeft);
    this.#fallbackLeft -= bytes.length - kept.length;
    const { destination, font } = this.#group;
    if (destination === 'body' || destination === 'entry') this.#undecoded += kept;
    else if (destination === 'fonts') this.#fonts.extendName(font, kept);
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
    // A form field's state and its strike-through stand in its instruction, which is ignored.
    this.#conceal(word, parameter);
    if (word.startsWith('ff')) return this.#describeField(word, parameter);
    if (word === 'fldrslt') this.#startFieldResult();
    if (group.destination === 'ignored' || this.#isStarred) return;
    const destination = words.DESTINATIONS.get(word) ?? (wasStarred ? 'ignored' : undefined);
    if (destination) {
      group.destination = destination;
      if (destination === 'picture') this.#pictures.push('');
      return;
    }
    this.#format(word, parameter);
    if (group.destination === 'body' || group.destination === 'entry')
      this.#layOut(word, parameter);
  }

  #describeField(word: string, parameter: number | undefined): void {
    this.#field.take(word, parameter);
    if (word === 'ffl') this.#group.destination = 'entry';
  }

  #startFieldResult(): void {
    const field = this.#field;
    this.#field = new RtfFormField();
    if (this.#group.destination !== 'body') return;
    this.#write(field.tickBox());
    this.#chosenEntry = field.chosenEntry();
    this.#group.isFieldResult = true;
  }

  #conceal(word: string, parameter = 1): void {
    const bit = words.CONCEALING_BITS.get(word) ?? 0;
    if (word === 'plain') this.#group.concealed = 0;
    else if (parameter === 0) this.#group.concealed &= ~bit;
    else this.#group.concealed |= bit;
  }

  #format(word: string, parameter = 1): void {
    const group = this.#group;
    if (word === 'deff') this.#defaultFont = parameter;
    if (word === 'deff' || word === 'plain') group.font = this.#defaultFont;
    else if (word === 'f') group.font = parameter;
    else if (word === 'uc') group.fallbackLength = Math.max(0, parameter);
    else this.#fonts.take(group.font, word, parameter);
  }

  #layOut(word: string, parameter = 0): void {
    const builder = this.#builder;
    if (word === 'u') {
      this.#write(this.#fonts.character(this.#group.font, parameter & 0xffff));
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

  #decode(): void {
    if (this.#undecoded === '') return;
    this.#write(this.#fonts.decode(this.#group.font, Buffer.from(this.#undecoded, 'latin1')));
    this.#undecoded = '';
  }

  #write(text: string): void {
    const { concealed, destination } = this.#group;
    if (this.#chosenEntry !== '' && text.trim() !== '') this.#chosenEntry = '';
    if (concealed !== 0) return;
    if (destination === 'entry') this.#field.extendEntry(text);
    else this.#builder.write(text);
  }
}
