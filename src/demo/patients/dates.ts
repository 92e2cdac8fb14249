type Unit = 'day' | 'month' | 'year';

/** A calendar day some units before another, both as YYYY-MM-DD. A negative count looks ahead. */
export function countBack(today: string, count: number, unit: Unit): string {
  return Temporal.PlainDate.from(today)
    .subtract({ [`${unit}s`]: count })
    .toString();
}

export function toDay(date: Date | string): string {
  return new Date(date).toISOString().slice(0, 10);
}

/** "3 months ago" or "in 10 days". */
export const RELATIVE_TIME = /^(?:(\d+) (day|month|year)s? ago|in (\d+) (day|month|year)s?)$/;

export function resolveTime(time: string, today: string): string {
  const match = RELATIVE_TIME.exec(time);
  if (!match) throw new Error(`"${time}" is not a time such as "3 months ago" or "in 10 days"`);
  const [, past, pastUnit, ahead, aheadUnit] = match;
  return countBack(today, past ? Number(past) : -Number(ahead), (pastUnit ?? aheadUnit) as Unit);
}

/** Fills in "{{year: 8 years ago}}" as 2019, and "{{date: 8 years ago}}" as 01/31/2019. */
export function fillDates(text: string, today: string): string {
  return text.replaceAll(/\{\{(year|date): ([^}]*)\}\}/g, (_match, form: string, time: string) => {
    const [year = '', month, day] = resolveTime(time, today).split('-');
    return form === 'year' ? year : `${month}/${day}/${year}`;
  });
}
