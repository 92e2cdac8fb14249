import { exactly, subtract, type Amount } from '../../../text/amount.ts';
import { yearOf, yearsUntil } from '../../../text/calendar.ts';
import { findPatientAge } from '../../../text/people.ts';
import type { Span } from '../../../text/span.ts';
import type { TimeFact } from '../facts.ts';
import type { Supported } from './evidence.ts';

export type Point = (TimeFact & { readonly span: Span }) | 'today';

/** Measures the years between dates, ages and the day of the note. */
export interface Timeline {
  yearsBetween(from: Point, to: Point): Supported | undefined;
}

/** Only differences matter, so any year serves as the origin for a note with no date. */
const ORIGIN = 3000;

export function timelineOf(note: string, today: string | undefined): Timeline {
  let patient: ReturnType<typeof findPatientAge> | null = null;

  function yearsAgo(point: Point): Supported | undefined {
    if (point === 'today') return { amount: exactly(0), spans: [] };
    if (point.date)
      return today
        ? { amount: yearsUntil(yearOf(today), point.date), spans: [point.span] }
        : undefined;
    if (patient === null) patient = findPatientAge(note);
    if (!point.age || !patient || point.age.low > patient.age) return undefined;
    const { age, start, end } = patient;
    return { amount: subtract(exactly(age), point.age), spans: [point.span, { start, end }] };
  }

  function directly(from: Point, to: Point): Amount | undefined {
    if (from === 'today' || to === 'today') return undefined;
    if (from.age && to.age) return subtract(to.age, from.age);
    if (!from.date || !to.date) return undefined;
    return subtract(yearsUntil(ORIGIN, from.date), yearsUntil(ORIGIN, to.date));
  }

  return {
    yearsBetween(from, to) {
      const amount = directly(from, to);
      if (amount)
        return {
          amount,
          spans: [from, to].flatMap((point) => (point === 'today' ? [] : point.span)),
        };
      const [earlier, later] = [yearsAgo(from), yearsAgo(to)];
      if (!earlier || !later) return undefined;
      return {
        amount: subtract(earlier.amount, later.amount),
        spans: [...earlier.spans, ...later.spans],
      };
    },
  };
}
