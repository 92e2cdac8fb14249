// Nearly every phrase is written as it is spelt, which four characters at a time soon show.
import { STANDING, Standing } from './alphabet.ts';
import { LOWER_CASE_BIT } from './characters.ts';
import { NO_FIT, type Fit } from './fit.ts';
import type { Scanner } from './scan.ts';
import { FEWEST_SPLIT_LETTERS, type Spelling } from './spellings.ts';

/** For the spelling at index `word`, which the scan finds to end at `end`: its start, or `NO_FIT`. */
export type SpellingCheck = (word: number, end: number) => number;

/** Each spelling has a record of 16 numbers, which fills one line of the processor's cache. */
const RECORD_BITS = 4;
const QUAD = 4;
const LOWER_CASE_BITS = LOWER_CASE_BIT * 0x01010101;

enum Field {
  shape,
  width,
  /** How many characters must be as spelt. A gap in a single word would move its first four. */
  telling,
  /** From here on, four to a number. */
  characters,
}

enum Shape {
  mayNeedEdgeBefore = 1,
  needsEdgeAfter = 2,
  /** It may be written otherwise than it is spelt. */
  isPliable = 4,
}

function toRecords(spellings: readonly Spelling[]): Int32Array {
  const records = new Int32Array(spellings.length << RECORD_BITS);
  const bytes = Buffer.from(records.buffer);
  spellings.forEach(({ words, letters, startsWord, endsWord }, word) => {
    const record = word << RECORD_BITS;
    const hasSpace = words !== letters;
    records[record + Field.shape] =
      (startsWord || hasSpace ? Shape.mayNeedEdgeBefore : 0) |
      (endsWord ? Shape.needsEdgeAfter : 0) |
      (hasSpace || letters.length >= FEWEST_SPLIT_LETTERS ? Shape.isPliable : 0);
    records[record + Field.width] = words.length;
    records[record + Field.telling] = hasSpace ? words.length : Math.min(words.length, QUAD);
    bytes.write(words, (record + Field.characters) * QUAD, 'latin1');
  });
  return records;
}

/** Whatever is not plainly right or wrong goes to `fit`. */
export function createSpellingCheck(
  spellings: readonly Spelling[],
  scanner: Scanner,
  fit: Fit,
): SpellingCheck {
  const { codes, cells } = scanner;
  const view = new DataView(codes.buffer);
  const records = toRecords(spellings);
  const goesOn = (at: number): boolean =>
    ((cells[at] as number) & STANDING) === Standing.insideWord;

  return (word, end) => {
    const record = word << RECORD_BITS;
    const shape = records[record | Field.shape] as number;
    if (shape & Shape.needsEdgeAfter && goesOn(end - 1)) return NO_FIT;
    const start = end - (records[record | Field.width] as number);
    if (start <= 0) return fit(spellings[word] as Spelling, end);

    let left = records[record | Field.telling] as number;
    let differing = 0;
    for (let quad = 0; left > 0 && differing === 0; quad++) {
      const written = view.getInt32(start + quad * QUAD, true) | LOWER_CASE_BITS;
      const spelt = records[record + Field.characters + quad] as number;
      left -= QUAD;
      // The shift drops the characters beyond the spelling's end.
      differing = (written ^ spelt) << (Math.max(0, 0 - left) << 3);
    }
    if (differing === 0 && !(shape & Shape.mayNeedEdgeBefore && goesOn(start - 1))) return start;
    return shape & Shape.isPliable ? fit(spellings[word] as Spelling, end) : NO_FIT;
  };
}
