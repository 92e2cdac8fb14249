import { tickBoxText } from './symbols.ts';

const TICK_BOX_TYPE = 1;
/** Word writes this result for a field that still has its default. */
const AS_DEFAULT = 25;

/** Word keeps the state of a tick box or a drop-down in control words, and gives it no text. */
export class RtfFormField {
  readonly #settings = new Map<string, number>();
  readonly #entries: string[] = [];

  take(word: string, parameter = 0): void {
    if (word === 'ffl') this.#entries.push('');
    else this.#settings.set(word, parameter);
  }

  extendEntry(text: string): void {
    this.#entries.push(`${this.#entries.pop() ?? ''}${text}`);
  }

  /** Empty for any other kind of field. */
  tickBox(): string {
    const isBox = this.#settings.get('fftype') === TICK_BOX_TYPE;
    return isBox ? `${tickBoxText(this.#state() === 1)} ` : '';
  }

  /** Empty for any field but a drop-down. */
  chosenEntry(): string {
    return this.#entries[this.#state()] ?? '';
  }

  #state(): number {
    const result = this.#settings.get('ffres') ?? AS_DEFAULT;
    return result === AS_DEFAULT ? (this.#settings.get('ffdefres') ?? 0) : result;
  }
}
