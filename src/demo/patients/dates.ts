type Unit = 'day' | 'month' | 'year';

/** A calendar day some units before another, both as YYYY-MM-DD. A negative count looks ahead. */
export function countBack(today: string, count: number, unit: Unit): string {
  const date = new Date(today);
  if (unit === 'day') {
    date.setUTCDate(date.getUTCDate() - count);
  } else {
    const day = date.getUTCDate();
    date.setUTCMonth(date.getUTCMonth() - count * (unit === 'year' ? 12 : 1));
    // A month before 31 March is the end of February, not 3 March.
    if (date.getUTCDate() !== day) date.setUTCDate(0);
  }
  return toDay(date);
}

export function toDay(date: Date | string): string {
  return new Date(date).toISOString().slice(0, 10);
}
