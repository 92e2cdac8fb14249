import { add, between, scale, type Amount } from './amount.ts';
import { countBack, type PartialDate } from './calendar.ts';
import { findDates, partOfDecade } from './dates.ts';
import { asLength, findAmounts, type WrittenAmount, type WrittenLength } from './numbers.ts';
import { anyOf, endOf, phrase } from './patterns.ts';
import { inOrder, type Span } from './span.ts';

/** A point in someone's life, as a date or an age. Both are absent if it cannot be placed. */
export interface Moment extends Span {
  readonly date?: PartialDate | undefined;
  readonly age?: Amount;
}

const OLDEST_AGE = 110;
const AGO =
  /^\.? ?(?:or so )?(?:ago|back|prior|earlier|previously|before (?:admission|presentation|this))\b/;
const MAY_LOOK_BACK = /ago|back|prior|earlier|previously|before/;
const MONTHS_MORE = /^ (?:and )?\w+ months?/;
const OLD = /^[-\s]*(?:(?:years?|yrs?)[-\s](?:old|of age)|y[./]?o\b\.?)/;
const AGE_LEAD = phrase`\b(?:(?:the )?age[ds]?(?: of)?:?|(?:he|she|i|patient|pt) (?:was|turned)) ?$`;
const BARE_AGE_LEAD = /(?:\b(?:at|since|from|until|till)\s|@)\s*$/;
const BARE_AGE_TAIL = phrase`^ ?(?:$|[.,;)]|(?:to|until|till|when|after|and|with|because|due)\b)`;
const LIFE_DECADES = 'teens twenties thirties forties fifties sixties seventies'.split(' ');
const LIFE_STAGE = phrase`\b(?:(?:his|her|my|their) (?:(early|mid|late)[-\s])?(?:([2-7])0'?s|(${anyOf(...LIFE_DECADES)}))|teens|teenage(?:r| years)|high school|adolescence)\b`;

/** When a length of time that ends today began. */
export function lengthAgo(
  length: WrittenLength,
  today: string | undefined,
): PartialDate | undefined {
  const { amount, unit, rough } = length;
  // "More than 30 days ago" is a form's category and places nothing.
  const isCategory = amount.high === null && amount.low <= 1 && unit !== 'y';
  if (!today || isCategory || (amount.high ?? amount.low) > OLDEST_AGE) return undefined;
  const loose = rough && amount.low === amount.high && amount.low >= 2 && unit === 'y';
  return countBack(today, loose ? between(amount.low - 1, amount.low + 1) : amount, unit);
}

function readAge(text: string, written: WrittenAmount): Moment | undefined {
  const { amount, start, end } = written;
  if (amount.value < 4 || amount.value > OLDEST_AGE) return undefined;
  const before = text.slice(Math.max(0, start - 24), start);
  const after = text.slice(end);
  const lead = AGE_LEAD.exec(before);
  const old = OLD.exec(after);
  const bare = BARE_AGE_LEAD.test(before) && BARE_AGE_TAIL.test(after);
  if (!lead && !old && !bare) return undefined;
  return { age: amount, start: start - (lead?.[0].length ?? 0), end: end + (old?.[0].length ?? 0) };
}

/** "One year and three months". */
function withMonths(text: string, years: WrittenLength): WrittenLength {
  const tail = years.unit === 'y' ? MONTHS_MORE.exec(text.slice(years.end)) : null;
  const months = tail && findAmounts(tail[0])[0]?.amount;
  if (!tail || !months) return years;
  const amount = add(years.amount, scale(months, 1 / 12));
  return { ...years, amount, unit: 'm', end: years.end + tail[0].length };
}

function readAgo(
  text: string,
  written: WrittenAmount,
  today: string | undefined,
): Moment | undefined {
  const years = MAY_LOOK_BACK.test(text) ? asLength(text, written) : undefined;
  const length = years && withMonths(text, years);
  const ago = length && AGO.exec(text.slice(length.end));
  if (!length || !ago) return undefined;
  return { date: lengthAgo(length, today), start: length.start, end: length.end + ago[0].length };
}

function readLifeStage(text: string): Moment | undefined {
  const match = LIFE_STAGE.exec(text);
  if (!match) return undefined;
  const [, part, digit, name = 'teens'] = match;
  const decade = 10 * (digit ? Number(digit) : LIFE_DECADES.indexOf(name) + 1);
  const [first, last] = partOfDecade(part);
  const age = between(Math.max(13, decade + first), decade + last);
  return { age, start: match.index, end: endOf(match) };
}

export function overlaps(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}

/** Dates, times ago and ages in lower-case text, in order. `amounts` are those of the same text. */
export function findMoments(
  text: string,
  amounts: readonly WrittenAmount[],
  today: string | undefined,
): Moment[] {
  const moments: Moment[] = [];
  const keep = (moment: Moment | undefined): void => {
    if (moment && !moments.some((other) => overlaps(moment, other))) moments.push(moment);
  };
  amounts.forEach((written) => keep(readAgo(text, written, today)));
  keep(readLifeStage(text));
  findDates(text, today).forEach(keep);
  amounts.forEach((written) => keep(readAge(text, written)));
  return inOrder(moments);
}
