/** A FHIR date in words, as precise as it is given: "2014", "Mar 2014" or "Mar 9, 2014". */
export function formatDate(date: string | undefined | null): string {
  if (!date) return 'Undated';
  return new Date(date.slice(0, 10)).toLocaleDateString('en-US', {
    timeZone: 'UTC',
    year: 'numeric',
    month: date.length > 4 ? 'short' : undefined,
    day: date.length > 7 ? 'numeric' : undefined,
  });
}

/** An instant, on the reader's own clock. */
export function formatInstant(instant: string): string {
  return new Date(instant).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });
}

export function formatWhole(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatPercent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function formatCount(count: number, noun: string): string {
  return `${formatWhole(count)} ${noun}${count === 1 ? '' : 's'}`;
}
