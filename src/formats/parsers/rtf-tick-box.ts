const TICK_BOX_TYPE = 1;
/** Word writes this result for a box that still has its default. */
const AS_DEFAULT = 25;

/** Word keeps a tick box's state in control words of the field, and gives it no text. */
export class RtfTickBox {
  readonly #settings = new Map<string, number>();

  /** Gives the box as text when the field's result begins. */
  take(word: string, parameter = 0): string | undefined {
    if (word.startsWith('ff')) this.#settings.set(word, parameter);
    if (word !== 'fldrslt') return undefined;
    const isBox = this.#settings.get('fftype') === TICK_BOX_TYPE;
    const result = this.#settings.get('ffres') ?? AS_DEFAULT;
    const state = result === AS_DEFAULT ? this.#settings.get('ffdefres') : result;
    this.#settings.clear();
    if (!isBox) return undefined;
    return state === 1 ? '[x] ' : '[ ] ';
  }
}
