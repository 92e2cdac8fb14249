import { between, exactly, scale } from './amount.ts';
import {
  countBack,
  countedYear,
  formatDate,
  isAfter,
  yearOf,
  yearRange,
  type PartialDate,
} from './calendar.ts';
import { findAmounts, UNDER_HUNDRED, wholeValue } from './numbers.ts';
import { allMatches, anyOf, endOf, everywhere, phrase, words } from './patterns.ts';
import { inOrder, type Span } from './span.ts';

/** `date` is absent where the words count from a document date that is not known. */
export interface WrittenDate extends Span {
  readonly date: PartialDate | undefined;
}

type Captures = readonly (string | undefined)[];
interface DateForm {
  readonly hint: RegExp;
  readonly pattern: RegExp;
  readonly read: (captures: Captures, today: string | undefined) => PartialDate | undefined;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = words(
  /jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?/,
  /sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?/,
);
const DECADES = 'fifties sixties seventies eighties nineties'.split(' ');
const SEASONS = new Map(
  Object.entries({
    spring: 4,
    summer: 7,
    fall: 10,
    autumn: 10,
    winter: 1,
    christmas: 12,
    thanksgiving: 11,
  }),
);
const YEAR = /(?:19|20)\d\d(?!\d| ?(?:mg|ml|cc|hrs)\b)/;
const ANY_YEAR = phrase`${YEAR}|'?\d\d(?!\d)`;
const DAY = /\d\d?(?:st|nd|rd|th)?(?!\d)/;
const ORDINAL_FREE = /(?<![\d/.])/;

/** The first and last year of a decade's part, counted from the decade's start. */
export function partOfDecade(part: string | undefined): readonly [number, number] {
  if (part === 'early') return [0, 3];
  if (part === 'late') return [7, 9];
  return part === 'mid' ? [4, 6] : [0, 9];
}

/** Two digits mean the latest such year, short of a plan for next year. */
function fullYear(written: string, today: string | undefined): number {
  const year = Number(written.replace("'", ''));
  if (year >= 100) return year;
  const latest = today ? yearOf(today) + 1 : 2039;
  return 2000 + year <= latest ? 2000 + year : 1900 + year;
}

function monthNumber(name = ''): number {
  return MONTHS.indexOf(name.slice(0, 3)) + 1;
}

function dateOf(year: number, month?: number, day?: string): PartialDate | undefined {
  const value = formatDate(year, month, day === undefined ? undefined : parseInt(day, 10));
  return value === undefined ? undefined : { value };
}

/** A month without a year is its latest occurrence. */
function latest(
  today: string | undefined,
  month: number,
  day?: string,
  strictlyPast = false,
): PartialDate | undefined {
  if (!today) return undefined;
  const thisYear = dateOf(yearOf(today), month, day);
  if (!thisYear) return undefined;
  const passed = strictlyPast ? isAfter(today, thisYear.value) : !isAfter(thisYear.value, today);
  const date = passed ? thisYear : dateOf(yearOf(today) - 1, month, day);
  return date && { ...date, counted: true };
}

const RECENT = new Map([
  ['today', [0, 'd']],
  ['this morning', [0, 'd']],
  ['yesterday', [1 / 365.25, 'd']],
  ['last night', [1 / 365.25, 'd']],
  ['this week', [0, 'w']],
  ['last week', [7 / 365.25, 'w']],
  ['this month', [0, 'm']],
  ['last month', [1 / 12, 'm']],
  ['this year', [0, 'y']],
  ['last year', [1, 'y']],
] as const);

/** Each is found in whatever its forms match, and spares most texts the search for them. */
const HINT = {
  numeric: /\d[-/.]\d/,
  month: MONTH,
  decade: /0'?s\b|ies\b/,
  digits: /\d{4}|'\d|in\s+\d/,
  spoken: phrase`nineteen |thousand|twenty |in (?:oh|\w+ty)`,
  relative: phrase`${anyOf(...SEASONS.keys())}|last|this|day\b(?<!\bday)|few|several|within`,
};

/** In order of preference, where two forms overlap. */
const FORMS: readonly DateForm[] = [
  {
    hint: HINT.numeric,
    pattern: phrase`${ORDINAL_FREE}(${YEAR})[-/](\d\d)(?:[-/](\d\d))?(?![\d/])`,
    read: ([year, month, day]) => dateOf(Number(year), Number(month), day),
  },
  {
    hint: HINT.numeric,
    pattern: phrase`${ORDINAL_FREE}(\d\d?)([-/.])(\d\d?)\2(${ANY_YEAR})`,
    read: ([first, mark, second, year = ''], today) => {
      const dayFirst = Number(first) > 12 || (mark === '.' && Number(second) <= 12);
      const [month, day] = dayFirst ? [second, first] : [first, second];
      return dateOf(fullYear(year, today), Number(month), day);
    },
  },
  {
    hint: HINT.month,
    pattern: phrase`${ORDINAL_FREE}(${DAY})(?: of |[-\s])(${MONTH})\.?,?[-\s](${YEAR}|(?<=-)\d\d\b)`,
    read: ([day, month, year = ''], today) =>
      dateOf(fullYear(year, today), monthNumber(month), day),
  },
  {
    hint: HINT.month,
    pattern: phrase`(${MONTH})\.?(?: (${DAY}))?(?:,? (?:of )?|[-/])(${YEAR}|'\d\d\b)`,
    read: ([month, day, year = ''], today) =>
      dateOf(fullYear(year, today), monthNumber(month), day),
  },
  {
    // "3/15" could be a day of March, so two digits are a year only if no day is written so.
    hint: HINT.numeric,
    pattern: phrase`${ORDINAL_FREE}(\d\d?)(?:[-/](${YEAR})|/(0\d|3[2-9]|[4-9]\d|(?<=\b0\d/)\d\d)(?![\d/]| ago))`,
    read: ([month, year, short = ''], today) =>
      dateOf(fullYear(year ?? short, today), Number(month)),
  },
  {
    hint: HINT.decade,
    pattern: phrase`(?:\b(early|mid|late)[-\s]+)?(?:((?:19|20)\d0)'?s|(?<=the (?:\w+[-\s])?)(?:'?(\d0)'?s|(${anyOf(...DECADES)})))\b`,
    read: ([part, year, short, name = ''], today) => {
      const start = fullYear(year ?? short ?? `${50 + 10 * DECADES.indexOf(name)}`, today);
      const [first, last] = partOfDecade(part);
      return yearRange(start + first, Math.min(start + last, today ? yearOf(today) : Infinity));
    },
  },
  {
    hint: HINT.digits,
    pattern: phrase`\b(?:(${YEAR}) or|between (${YEAR}) and) (${YEAR})`,
    read: ([one, first, last]) => yearRange(Number(one ?? first), Number(last)),
  },
  {
    hint: HINT.digits,
    pattern: phrase`\b(?:before|prior to) (${YEAR})`,
    read: ([year = '']) => ({ value: year, range: [null, year] }),
  },
  {
    hint: HINT.digits,
    pattern: phrase`(?:\b(around|about|approximately|circa|roughly) |(~) ?)?${ORDINAL_FREE}(${YEAR}|(?<![\w'])'\d\d\b|(?<=\bin )[6-9]\d(?= ?(?:$|[.,;)])))`,
    read: ([about, sign, written = ''], today) => {
      const year = fullYear(written, today);
      return about || sign ? yearRange(year - 1, year + 1) : dateOf(year);
    },
  },
  {
    // As dictated: "nineteen ninety-five", "two thousand and ten", "in twenty fifteen".
    hint: HINT.spoken,
    pattern: phrase`\b(?:(nineteen)|two thousand(?: and)?|twenty(?<=(?:in|since|until) twenty)(?= (?:ten|eleven|twelve|\w+teen|twenty|oh)))(?: (?:oh )?(${UNDER_HUNDRED})\b)?(?! years)`,
    read: ([nineteen, rest]) => {
      const years = rest === undefined ? undefined : findAmounts(rest)[0]?.amount.value;
      return nineteen && !years ? undefined : dateOf((nineteen ? 1900 : 2000) + (years ?? 0));
    },
  },
  {
    // As spoken: "in ninety-nine", "in oh five".
    hint: HINT.spoken,
    pattern: phrase`\b(?:oh |(?=sixty|seventy|eighty|ninety))(?<=\bin (?:oh )?)(${UNDER_HUNDRED})(?= ?(?:$|[.,;)]|when|after))`,
    read: ([spoken = ''], today) => dateOf(fullYear(`${wholeValue(spoken)}`, today)),
  },
  {
    hint: HINT.month,
    pattern: phrase`(${MONTH}) (?:of )?(last|this) year`,
    read: ([month, which], today) => {
      const date = today && dateOf(yearOf(today) - Number(which === 'last'), monthNumber(month));
      return date ? { ...date, counted: true } : undefined;
    },
  },
  {
    hint: HINT.month,
    pattern: phrase`(?:\b(last )|(?<=\b(?:in|on|since|this|past|until|early|late|mid|of|quit|stopped)[-\s]+))(${MONTH})(?:\.? (${DAY}))?`,
    read: ([last, month, day], today) => latest(today, monthNumber(month), day, Boolean(last)),
  },
  {
    hint: HINT.relative,
    pattern: phrase`\b(?:last|this(?: past)?|(?<=(?:since|at|in|over) )(?:the )?) ?(${anyOf(...SEASONS.keys())})\b(?! (?:of )?\d)`,
    read: ([season = ''], today) => {
      const date = latest(today, SEASONS.get(season) ?? 0, undefined, true);
      return date && countedYear(yearOf(date.value));
    },
  },
  {
    hint: HINT.relative,
    pattern: phrase`(?<!\b(?:the|past) )\b(${anyOf(...RECENT.keys())})\b`,
    read: ([name = ''], today) => {
      const [years, unit] = RECENT.get(name.replace(/\s+/, ' ') as 'today') ?? [0, 'd'];
      if (!today) return undefined;
      return unit === 'y'
        ? countedYear(yearOf(today) - years)
        : countBack(today, exactly(years), unit);
    },
  },
  {
    hint: HINT.relative,
    pattern: /\bwithin the (?:last|past) year\b/,
    read: (_, today) => (today ? countBack(today, between(0, 1), 'm') : undefined),
  },
  {
    hint: HINT.relative,
    pattern: phrase`\b(?:a few|few|(several)) (year|month|week|day)s (?:ago|back)`,
    read: ([several, unit = ''], today) => {
      const years = { year: 1, month: 1 / 12, week: 1 / 52, day: 1 / 365 }[unit] ?? 0;
      const length = scale(several ? between(3, 9) : between(2, 5), years);
      return today ? countBack(today, length, years < 1 ? 'm' : 'y') : undefined;
    },
  },
];
const SEARCHES = FORMS.map((form) => ({ ...form, pattern: everywhere(form.pattern) }));

const MAY_HOLD_DATE = new RegExp(anyOf(...Object.values(HINT)));

/** Calendar dates in lower-case text, in order. `today` is the document's own date. */
export function findDates(text: string, today: string | undefined): WrittenDate[] {
  const found: WrittenDate[] = [];
  if (!MAY_HOLD_DATE.test(text)) return found;
  SEARCHES.forEach(({ hint, pattern, read }) => {
    if (!hint.test(text)) return;
    for (const match of allMatches(pattern, text)) {
      const start = match.index;
      const end = endOf(match);
      if (found.some((other) => other.start < end && start < other.end)) continue;
      const date = read(match.slice(1), today);
      if (date || !today) found.push({ start, end, date });
    }
  });
  return inOrder(found);
}
