import { atLeast, between, exactly, scale, type Amount } from './amount.ts';
import { allMatches, anyOf, endOf, everywhere, phrase } from './patterns.ts';
import type { Span } from './span.ts';

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const WORD_VALUES = new Map<string, number>([
  ...SMALL.map((word, index) => [word, index] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
  ['fourty', 40],
  ['couple', 2],
  ['dozen', 12],
]);
const SIGN_VALUES = new Map(Object.entries({ '½': 1 / 2, '¼': 1 / 4, '¾': 3 / 4, '⅓': 1 / 3 }));
const PART_VALUES = new Map(Object.entries({ half: 1 / 2, third: 1 / 3, quarter: 1 / 4 }));

const ONE_TO_NINE = anyOf(...SMALL.slice(1, 10));
export const UNDER_HUNDRED = phrase`${anyOf(...TENS, 'fourty')}(?:[-\s]${ONE_TO_NINE}\b)?|${anyOf(...SMALL.toReversed())}`;
const IN_WORDS = phrase`(?:(?:a|one)[-\s])?hundred(?: (?:and )?${UNDER_HUNDRED})?|${UNDER_HUNDRED}`;
const IN_DIGITS = /\d{1,4}(?:\.\d{1,3}|,\d{1,2}(?= ?p))?(?!\d)|\.\d{1,2}(?!\d)/;
const PART =
  /(?:(?:a|one|two|three)[-\s])?(?:half|thirds?|quarters?)\b|[1-3] ?\/ ?[2-4](?![\d/])|[½¼¾⅓]/;
const WHOLE = phrase`${IN_DIGITS}|${IN_WORDS}\b`;
const ARTICLE =
  /(?:a )?couple(?: of)?|a(?<!half a) dozen|an?(?=[-\s]+(?:full |whole )?(?:p[ac]*k|ppd|carton|cig|year|month|week|decade|day ago))/;
const NUMBER = phrase`${PART}|${WHOLE}(?:(?:[-\s]and[-\s]| ?& ?|[-\s])?${PART})?|${ARTICLE}`;

const LOWER_BOUND = /more than|greater than|over|at least|in excess of|upwards of|>=?|≥|>\/=/;
const UPPER_BOUND = /no more than|less than|fewer than|under|at most|<=?|≤/;
const ROUGHLY =
  /about|around|approx(?:imately|\.)?|roughly|nearly|almost|some|close to|just (?:under|over)|~/;
const RANGE_LINK = / ?(?:-{1,2}(?!an?\b)|-?to-?|or) ?/;
const OPEN_END = / ?\+|[-\s]plus\b| or more/;

const AMOUNT = everywhere(
  phrase`(?<![a-z\d.]|\d/)(?:x(?=\d)|(?:(${ROUGHLY})|(${LOWER_BOUND})|(${UPPER_BOUND})|(between)) ?)?(${NUMBER})(?:(?:${RANGE_LINK}|(?<=between \S+) and )(${NUMBER}))?(${OPEN_END})?|(?=\d)(?<=[a-z])(${IN_DIGITS})`,
);

/** An amount and where it stands, with any word such as "about" or "more than". */
export interface WrittenAmount extends Span {
  readonly amount: Amount;
  readonly rough: boolean;
}

/** Reads digits, words and fractions: "1.5", "twenty-five", "1 1/2", "one and a half". */
function valueOf(written: string): number {
  const plain = WORD_VALUES.get(written) ?? Number(written.replace(',', '.'));
  if (!Number.isNaN(plain)) return plain;
  const part = PART_AT_END.exec(written);
  const whole = part ? written.slice(0, part.index) : written;
  return wholeValue(whole) + (part ? partValue(part[0]) : 0);
}

const PART_AT_END = phrase`${PART}$`;

export function wholeValue(written: string): number {
  const known = WORD_VALUES.get(written);
  if (known !== undefined) return known;
  if (/^an?$/.test(written)) return 1;
  let total = 0;
  for (const word of written.match(/[a-z]+|[\d.]+/g) ?? []) {
    total = word === 'hundred' ? 100 : total + (WORD_VALUES.get(word) ?? (Number(word) || 0));
  }
  return total;
}

function partValue(written: string): number {
  const [above, below] = written.split('/');
  if (below) return Number(above) / Number(below);
  const [name = '', count = ''] = written.split(/[-\s]/).reverse();
  const size = SIGN_VALUES.get(name) ?? PART_VALUES.get(name.replace(/s$/, '')) ?? 0;
  return size * (WORD_VALUES.get(count) ?? 1);
}

function toWrittenAmount(match: RegExpExecArray): WrittenAmount {
  const { 1: rough, 2: above, 3: below, 5: first, 6: second, 7: open, 8: glued } = match;
  const low = valueOf(first ?? glued ?? '');
  const high = second === undefined ? low : valueOf(second);
  let amount = high === low ? exactly(low) : between(Math.min(low, high), Math.max(low, high));
  if (above || open) amount = atLeast(amount.low);
  if (below) amount = between(0, Math.max(low, high));
  return { amount, rough: rough !== undefined, start: match.index, end: endOf(match) };
}

/** Every amount in lower-case text. An upper bound is a range from zero. */
export function findAmounts(text: string): WrittenAmount[] {
  return allMatches(AMOUNT, text).map(toWrittenAmount);
}

/** For a half that follows its unit, as in "a year and a half". */
export function plusHalf(amount: Amount): Amount {
  if (amount.high === null) return atLeast(amount.low + 0.5);
  return amount.low === amount.high
    ? exactly(amount.low + 0.5)
    : between(amount.low, amount.high + 0.5);
}

const YEARS_IN = { d: 1 / 365.25, w: 7 / 365.25, m: 1 / 12, y: 1, decade: 10, c: 100 } as const;
export type TimeUnit = keyof typeof YEARS_IN;

const TIME_UNIT = /century|decades?|years?|yrs?|y(?![./]o)|months?|mos?|mths?|weeks?|wks?|days?/;
// British shorthand: "6/12" is six months, "3/52" three weeks and "2/7" two days.
const SHORTHAND_UNITS = new Map<string, TimeUnit>([
  ['12', 'm'],
  ['52', 'w'],
  ['7', 'd'],
]);
const UNIT_AFTER = phrase`^(?:[-\s]*(?:odd |or so |more |long |full |(?:of )?a (?=cent|year|decade))?(${TIME_UNIT})\b'?( and a half)?( or more|\+)?|/(12|52|7)(?![\d/]))`;

/** A length of time. Its `amount` is in years. */
export interface WrittenLength extends WrittenAmount {
  readonly unit: TimeUnit;
  readonly shorthand: boolean;
}

/** Reads an amount as a length of time, if a unit of time follows it. */
export function asLength(text: string, written: WrittenAmount): WrittenLength | undefined {
  const match = UNIT_AFTER.exec(text.slice(written.end));
  if (!match) return undefined;
  const { 1: name = '', 2: half, 3: open, 4: shorthand } = match;
  const named = (name.startsWith('dec') ? 'decade' : name[0]) as TimeUnit;
  const unit = SHORTHAND_UNITS.get(shorthand ?? '') ?? named;
  const count = half ? plusHalf(written.amount) : written.amount;
  return {
    amount: scale(open ? atLeast(count.low) : count, YEARS_IN[unit]),
    rough: written.rough,
    start: written.start,
    end: written.end + match[0].length,
    unit,
    shorthand: shorthand !== undefined,
  };
}
