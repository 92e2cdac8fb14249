// The numbers in a line that may count nodes.
import { UNDER_HUNDRED, wholeValue } from '../../../text/numbers.ts';
import { allMatches, endOf } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';

export interface WrittenCount extends Span {
  readonly count: number;
}

export const NUMBER = String.raw`(?:\d{1,2}|${UNDER_HUNDRED.source})`;
export const STARTS = String.raw`(?<![\w./#]|page )`;
export const IN_BRACKETS = String.raw`(?: ?\( ?\d{1,2} ?\))?`;
export const NOT_A_SIZE = String.raw`(?!\.\d|[ _]?[cem]m\b)`;

const NAMES_A_THING = String.raw`(?:part|specimen|preparation|block|slide|cassette|level|zone|station|grade|group|pattern|score)s? (?:\d{1,2} ?(?:and|&|,|-) ?)?`;
const NO_COUNT_BEFORE = String.raw`(?<!${NAMES_A_THING}|[/+] ?|/\d (?=\d\))|\d-|[a-z]-(?=\d))`;
const NO_COUNT_AFTER = String.raw`(?! ?(?:[+%]|[x/] ?\d|[-,]\d|percent|micro[nm]|milli|foc(?:us|i)|block|slide|level))`;
const LIST_MARKER = String.raw`(?<=^\W{0,8})\d{1,2}[):]`;
/** "Three (3)" is one number. */
const COUNT = new RegExp(
  String.raw`${STARTS}(?!${LIST_MARKER})(${NUMBER})\b(?<=${NO_COUNT_BEFORE}\1)${NOT_A_SIZE}${NO_COUNT_AFTER}${IN_BRACKETS}`,
  'gi',
);

export function toCount(written: string | undefined): number {
  const digits = Number(written?.replace(' ', ''));
  if (!Number.isNaN(digits)) return digits;
  const word = written?.toLowerCase() ?? '';
  return word === 'single' ? 1 : wholeValue(word);
}

/** Leaves out ratios, sizes, grades, and the numbers of parts and slides. */
export function findNumbers(line: string): WrittenCount[] {
  return allMatches(COUNT, line).map((match) => ({
    count: toCount(match[1]),
    start: match.index,
    end: endOf(match),
  }));
}

export function sumOf(numbers: readonly { readonly count: number }[]): number {
  return numbers.reduce((sum, { count }) => sum + count, 0);
}
