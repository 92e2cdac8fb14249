// Nearly every phrase is written as it is spelt, which four characters at a time soon show.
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
  width,
  /** These three are 1 or 0. */
  mayNeedEdgeBefore,
  needsEdgeAfter,
  /** It may be written otherwise than it is spelt. */
  isPliable,
  /** How many characters must be as spelt. A gap in a single word would move its first four. */
  telling,
  /** Which bits of the first four characters tell. */
  mask,
  /** From here on, four to a number. */
  characters,
}

function toRecords(spellings: readonly Spelling[]): Int32Array {
  const records = new Int32Array(spellings.length << RECORD_BITS);
  const bytes = Buffer.from(records.buffer);
  spellings.forEach(({ words, letters, startsWord, endsWord }, word) => {
    const record = word << RECORD_BITS;
    const hasSpace = words.includes(' ');
    const telling = hasSpace ? words.length : Math.min(letters.length, QUAD);
    records[record + Field.width] = words.length;
    records[record + Field.mayNeedEdgeBefore] = Number(startsWord || hasSpace);
    records[record + Field.needsEdgeAfter] = Number(endsWord);
    records[record + Field.isPliable] = Number(hasSpace || letters.length >= FEWEST_SPLIT_LETTERS);
    records[record + Field.telling] = telling;
    records[record + Field.mask] = telling < QUAD ? (1 << (8 * telling)) - 1 : -1;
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
  const { codes, edgeAfter } = scanner;
  const view = new DataView(codes.buffer);
  const records = toRecords(spellings);
  const differing = (record: number, start: number, quad: number): number =>
    (view.getInt32(start + quad * QUAD, true) | LOWER_CASE_BITS) ^
    (records[record + Field.characters + quad] as number);

  function isRestAsSpelt(record: number, start: number): boolean {
    let left = (records[record | Field.telling] as number) - QUAD;
    for (let quad = 1; left > 0; quad++) {
      left -= QUAD;
      // The shift drops the characters beyond the spelling's end.
      if (differing(record, start, quad) << (Math.max(0, 0 - left) << 3) !== 0) return false;
    }
    return true;
  }

  return (word, end) => {
    const record = word << RECORD_BITS;
    if ((records[record | Field.needsEdgeAfter] as number) & ~edgeAfter(end - 1)) return NO_FIT;
    const start = end - (records[record | Field.width] as number);
    if (start < 0) return fit(spellings[word] as Spelling, end);
    const edgeBefore = start === 0 ? 1 : edgeAfter(start - 1);
    const faults =
      (differing(record, start, 0) & (records[record | Field.mask] as number)) |
      ((records[record | Field.mayNeedEdgeBefore] as number) & ~edgeBefore);
    if (faults === 0 && isRestAsSpelt(record, start)) return start;
    return records[record | Field.isPliable] ? fit(spellings[word] as Spelling, end) : NO_FIT;
  };
}
