// The node counts in one statement: "(1/9)", "two of six nodes", "Number examined: 12".
import { UNDER_HUNDRED, wholeValue } from '../../../text/numbers.ts';
import { allMatches, matchAt } from '../../../text/patterns.ts';

export interface Tally {
  readonly positive: number | undefined;
  readonly examined: number | undefined;
}

const NUMBER = String.raw`(?:\d{1,2}|${UNDER_HUNDRED.source})`;
const STARTS = String.raw`(?<![\w./]|page )`;
const IN_BRACKETS = String.raw`(?: \(\d{1,2}\))?`;
const NOT_A_SIZE = String.raw`(?!\.\d|[ _]?[cem]m\b)`;

/** A scan may split the last number: "(0/1 1)". */
const RATIO = /(?<![\d./])([\dO]\d?) ?\/ ?(\d \d(?=\))|\d{1,2})(?![\d/]|\.\d)/g;
const EXAMINED_FIRST = /(?:examined|total|removed) ?\/ ?(?:number )?(?:positive|involved)/i;
const SOME_OF = new RegExp(
  String.raw`${STARTS}(${NUMBER}|none)${IN_BRACKETS}(?: [a-z]{1,20}){0,3}? (?:out )?of ?(?:the |a total of )?(${NUMBER})\b${NOT_A_SIZE}`,
  'i',
);
const OBTAINED = 'examined|retrieved';
const SAYS_OBTAINED = new RegExp(OBTAINED, 'i');
const EXAMINED_THEN_POSITIVE = new RegExp(
  String.raw`${STARTS}(${NUMBER})(?: [a-z]{1,12}){0,3} (?:${OBTAINED})[,;]? (?:and |with |of which )?(${NUMBER}|none)(?: [a-z]{1,12}){0,2} (?:positive|involved|contains? (?:a |an )?(?:micro)?metasta)`,
  'i',
);
/** Sticky, at "nodes": "twelve benign pelvic nodes". */
const SO_MANY = new RegExp(
  String.raw`(?<=${STARTS}(${NUMBER}|single|a(?= [a-z])|multiple \(\d{1,2}\))${NOT_A_SIZE}${IN_BRACKETS}(?:\s{1,3}[a-z-]{2,20},?){0,4}?\s{1,3})`,
  'iy',
);
/** Sticky, after "nodes": "nodes (4)". */
const BRACKETED = /s? ?\((?:x|n ?= ?)?(\d{1,2})\)/iy;
/** Sticky, after "nodes": "nodes: four, all negative". */
const THEN_ALL_CLEAR = new RegExp(
  String.raw` ?[:-] ?(${NUMBER})(?: (?:${OBTAINED}))? ?[,;-] ?(?:all )?(?:negative|benign)`,
  'iy',
);
/** Sticky, after a label. A number that starts the next list item is no answer. */
const ANSWER = new RegExp(
  String.raw`(?![^\n\w]{0,8}\n\s{0,8}\d{1,2}[.)] ?[A-Z])[\s_:|-]{0,40}(${NUMBER}|none|nil|O)(?![a-z\d/]| of)${NOT_A_SIZE}`,
  'iy',
);

function toCount(written: string | undefined): number {
  const digits = Number(written?.replace(' ', ''));
  if (!Number.isNaN(digits)) return digits;
  const word = written?.toLowerCase() ?? '';
  return word === 'single' ? 1 : wholeValue(word);
}

/** The count that answers a label which ends at `index`, and where the count ends. */
export function countAt(text: string, index: number): { count: number; end: number } | undefined {
  const match = matchAt(ANSWER, text, index);
  return match ? { count: toCount(match[1]), end: index + match[0].length } : undefined;
}

function toTally(positive: string | undefined, examined: string | undefined): Tally | undefined {
  const tally = { positive: toCount(positive), examined: toCount(examined) };
  return tally.positive <= tally.examined ? tally : undefined;
}

/** "Left 1/4, right 0/6" is 1 of 10, and so is "1/10 (left 1/4, right 0/6)". */
export function tallyOfRatios(statement: string): Tally | undefined {
  if (!statement.includes('/')) return undefined;
  const isReversed = EXAMINED_FIRST.test(statement);
  const ratios: Tally[] = [];
  let positive = 0;
  let examined = 0;
  for (const match of allMatches(RATIO, statement)) {
    const ratio = isReversed ? toTally(match[2], match[1]) : toTally(match[1], match[2]);
    if (!ratio) continue;
    ratios.push(ratio);
    positive += ratio.positive ?? 0;
    examined += ratio.examined ?? 0;
  }
  if (ratios.length < 2) return ratios[0];
  const total = ratios.find((ratio) => ratios.length > 2 && ratio.examined === examined / 2);
  return total ?? { positive, examined };
}

/** "Two of six", or "six examined, two positive". */
export function tallyOfWords(statement: string): Tally | undefined {
  const pair = SAYS_OBTAINED.test(statement) && EXAMINED_THEN_POSITIVE.exec(statement);
  if (pair) return toTally(pair[2], pair[1]);
  const match = / of[ \d]/i.test(statement) && SOME_OF.exec(statement);
  return match ? toTally(match[1], match[2]) : undefined;
}

/** The number that stands with the word "nodes", at `start` to `end` of the statement. */
export function countOfNodes(statement: string, start: number, end: number): number | undefined {
  const match =
    matchAt(SO_MANY, statement, start) ??
    matchAt(BRACKETED, statement, end) ??
    matchAt(THEN_ALL_CLEAR, statement, end);
  return match ? toCount(match[1]) : undefined;
}
