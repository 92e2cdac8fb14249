import { isLetter } from '../../text/characters.ts';

export interface KnownWord<Value> {
  readonly length: number;
  readonly value: Value;
}

/** Reads the letters A to Z, in either case, from `start`. There may be none. */
export type WordTable<Value> = (text: string, start: number) => KnownWord<Value>;

interface Slot<Value> extends KnownWord<Value> {
  /** The word's letters, dealt in turn to four numbers. */
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
}

/** A longer run of letters is cut here. */
const MOST_LETTERS = 40;
/** The low six bits tell all 52 letters apart, and five letters fit in one number. */
const LETTER_BITS = 6;
const LETTER_MASK = (1 << LETTER_BITS) - 1;
const MOST_PACKED = 20;
const SLOT_BITS = 13;
const SCATTER = 0x9e3779b1;

/**
 * Keeps recent answers of `lookUp` by the word's letters, packed into numbers as they are read.
 * That spares cutting each word out of the text, for a Map to hash and compare.
 */
export function createWordTable<Value>(lookUp: (word: string) => Value): WordTable<Value> {
  const slots: (Slot<Value> | undefined)[] = [];
  slots.length = 1 << SLOT_BITS;
  return (text, start) => {
    const limit = Math.min(text.length, start + MOST_LETTERS);
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    let hash = 0;
    let end = start;
    for (; end < limit; end += 1) {
      const code = text.charCodeAt(end);
      if (!isLetter(code)) break;
      const packed = (a << LETTER_BITS) | (code & LETTER_MASK);
      a = b;
      b = c;
      c = d;
      d = packed;
      hash = Math.imul(hash ^ code, SCATTER);
    }
    const length = end - start;
    const place = hash >>> (32 - SLOT_BITS);
    const slot = slots[place];
    const isKnown =
      slot?.length === length && slot.a === a && slot.b === b && slot.c === c && slot.d === d;
    if (isKnown && length <= MOST_PACKED) return slot;
    return (slots[place] = { length, value: lookUp(text.slice(start, end)), a, b, c, d });
  };
}
