import { atLeast, between, exactly, type Amount } from './amount.ts';
import type { TimeUnit } from './numbers.ts';

/** "2014", "2014-03" or "2014-03-09"; a vague time also has its earliest and latest reading. */
export interface PartialDate {
  readonly value: string;
  readonly range?: readonly [earliest: string | null, latest: string];
  /** Whether it was worked out from the document's date. */
  readonly counted?: boolean;
}

const DAY_MS = 86_400_000;
const LENGTH_OF: Record<TimeUnit, number> = { d: 10, w: 7, m: 7, y: 4, decade: 4, c: 4 };

export function yearOf(date: string): number {
  return Number(date.slice(0, 4));
}

function padded(part: number, digits: number): string {
  return `${part}`.padStart(digits, '0');
}

/** Undefined for a day that the calendar lacks. */
export function formatDate(year: number, month?: number, day?: number): string | undefined {
  if (month === undefined) return `${year}`;
  if (!(year >= 100 && month >= 1 && month <= 12)) return undefined;
  const yearAndMonth = `${padded(year, 4)}-${padded(month, 2)}`;
  if (day === undefined) return yearAndMonth;
  const exists = day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month, 1);
  return exists ? `${yearAndMonth}-${padded(day, 2)}` : undefined;
}

export function yearRange(first: number, last: number): PartialDate {
  return { value: `${Math.round((first + last) / 2)}`, range: [`${first}`, `${last}`] };
}

/** Some time in a year that was worked out from the document's date: "last year", "last summer". */
export function countedYear(year: number): PartialDate {
  return { ...yearRange(year, year), counted: true };
}

function dayBefore(today: string, years: number): string {
  const date = new Date(today.slice(0, 10));
  const months = years * 12;
  if (Math.abs(months - Math.round(months)) > 1e-6) {
    return new Date(date.getTime() - Math.round(years * 365.25) * DAY_MS)
      .toISOString()
      .slice(0, 10);
  }
  // The 28th is in every month, so that a month before 31 March stays in February.
  date.setUTCMonth(date.getUTCMonth() - Math.round(months), Math.min(date.getUTCDate(), 28));
  return date.toISOString().slice(0, 10);
}

/** The date so many years before today, no more precise than the unit it was given in. */
export function countBack(today: string, years: Amount, unit: TimeUnit): PartialDate {
  const back = (length: number): string =>
    LENGTH_OF[unit] === LENGTH_OF.y && Number.isInteger(length)
      ? `${yearOf(today) - length}`
      : dayBefore(today, length).slice(0, LENGTH_OF[unit]);
  // A year alone stands for the note's anniversary, so "9.4 years" needs its month.
  if (LENGTH_OF[unit] === LENGTH_OF.y && years.low === years.high && !Number.isInteger(years.value))
    return countBack(today, years, 'm');
  const value = back(years.value);
  if (years.low === years.high) return { value, counted: true };
  if (years.high === null)
    return { value, range: [null, dayBefore(today, years.low)], counted: true };
  if (years.low > 0) return { value, range: [back(years.high), back(years.low)], counted: true };
  return { value, range: [dayBefore(today, years.high), dayBefore(today, 0)], counted: true };
}

/** Whole calendar years, as people count them, from the date until a given year. */
export function yearsUntil(year: number, { value, range }: PartialDate): Amount {
  if (!range) return exactly(year - yearOf(value));
  const least = year - yearOf(range[1]);
  return range[0] === null ? atLeast(least) : between(least, year - yearOf(range[0]));
}

/** Whether a date names one of the last three days. */
export function isJustNow(date: string | undefined, today: string | undefined): boolean {
  if (!today || date?.length !== LENGTH_OF.d) return false;
  return !isAfter(dayBefore(today, 3 / 365), date);
}

export function isAfter(date: string, other: string): boolean {
  const shared = Math.min(date.length, other.length);
  return date.slice(0, shared) > other.slice(0, shared);
}
