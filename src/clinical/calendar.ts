/** "YYYY-MM-DD". Days sort as text. */
export type Day = string;

export const MS_A_DAY = 86_400_000;
const DAYS_A_YEAR = 365.25;

/** The day on this machine's clock, which is the clinic's day when `TZ` is set. */
export function localDay(now: Date = new Date()): Day {
  return toDay(now.getTime() - now.getTimezoneOffset() * 60_000);
}

/** The first day that a FHIR date or dateTime of any precision can mean. */
export function firstDay(date: string): Day {
  return date.length >= 10 ? date.slice(0, 10) : `${date}-01-01`.slice(0, 10);
}

export function lastDay(date: string): Day {
  if (date.length >= 10) return date.slice(0, 10);
  const month = date.length === 4 ? 12 : Number(date.slice(5, 7));
  return toDay(Date.UTC(Number(date.slice(0, 4)), month, 0));
}

/** 29 February becomes 1 March in a common year. */
export function addYears(day: Day, years: number): Day {
  const date = new Date(day);
  return toDay(date.setUTCFullYear(date.getUTCFullYear() + years));
}

export function addDays(day: Day, days: number): Day {
  return toDay(Date.parse(day) + days * MS_A_DAY);
}

export function daysBetween(from: Day, to: Day): number {
  return (Date.parse(to) - Date.parse(from)) / MS_A_DAY;
}

export function yearsBetween(from: Day, to: Day): number {
  return daysBetween(from, to) / DAYS_A_YEAR;
}

export function ageOn(born: Day, day: Day): number {
  const years = Number(day.slice(0, 4)) - Number(born.slice(0, 4));
  return day.slice(5) < born.slice(5) ? years - 1 : years;
}

export function earliestOf(days: readonly (Day | undefined)[]): Day | undefined {
  return days.reduce((best, day) => (day && (!best || day < best) ? day : best), undefined);
}

export function latestOf(days: readonly (Day | undefined)[]): Day | undefined {
  return days.reduce((best, day) => (day && (!best || day > best) ? day : best), undefined);
}

/** Orders FHIR dates and instants in time, with the undated first. */
export function compareDates(a: string | undefined, b: string | undefined): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? -1 : 1;
  const sortAsText = a.length === b.length && a.endsWith('Z') && b.endsWith('Z');
  if (sortAsText) return a < b ? -1 : 1;
  return Date.parse(a) - Date.parse(b);
}

/** As `toISOString` writes it, which takes several times as long. */
export function toInstant(time: number): string {
  const date = new Date(time);
  const clock = `${twoDigits(date.getUTCHours())}:${twoDigits(date.getUTCMinutes())}`;
  const milliseconds = String(date.getUTCMilliseconds()).padStart(3, '0');
  return `${toDay(time)}T${clock}:${twoDigits(date.getUTCSeconds())}.${milliseconds}Z`;
}

function toDay(time: number): Day {
  const date = new Date(time);
  const year = date.getUTCFullYear();
  const hasFourDigits = year >= 1000 && year <= 9999;
  if (!hasFourDigits) return date.toISOString().slice(0, 10);
  return `${year}-${twoDigits(date.getUTCMonth() + 1)}-${twoDigits(date.getUTCDate())}`;
}

function twoDigits(value: number): string {
  return value < 10 ? `0${value}` : `${value}`;
}
