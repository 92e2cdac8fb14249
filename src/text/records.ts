// What is asked of a spelling at every match, in one line of the processor's cache: its shape,
// its phrase, and then its characters, four to a number.
import { FEWEST_SPLIT_LETTERS, type Spelling } from './spellings.ts';

export const RECORD_BITS = 4;
export const QUAD = 4;

export enum Field {
  shape,
  width,
  /** How many characters must be as spelt. A gap in a single word would move its first four. */
  telling,
  phrase,
  characters,
}

export enum Shape {
  mayNeedEdgeBefore = 1,
  needsEdgeAfter = 2,
  /** It may be written otherwise than it is spelt. */
  isPliable = 4,
}

export function toRecords(spellings: readonly Spelling[]): Int32Array {
  const records = new Int32Array(spellings.length << RECORD_BITS);
  const bytes = Buffer.from(records.buffer);
  spellings.forEach(({ words, letters, startsWord, endsWord, phrase }, index) => {
    const record = index << RECORD_BITS;
    const hasSpace = words !== letters;
    records[record + Field.shape] =
      (startsWord || hasSpace ? Shape.mayNeedEdgeBefore : 0) |
      (endsWord ? Shape.needsEdgeAfter : 0) |
      (hasSpace || letters.length >= FEWEST_SPLIT_LETTERS ? Shape.isPliable : 0);
    records[record + Field.width] = words.length;
    records[record + Field.telling] = hasSpace ? words.length : Math.min(words.length, QUAD);
    records[record + Field.phrase] = phrase;
    bytes.write(words, (record + Field.characters) * QUAD, 'latin1');
  });
  return records;
}
