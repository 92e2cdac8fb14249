import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { addYears, compareDates, toInstant } from '../../src/clinical/calendar.ts';
import { seeded } from '../support/seeded.ts';

test('an instant is written as toISOString writes it', async () => {
  const dates = fc.date({ min: new Date('0000'), max: new Date('9999'), noInvalidDate: true });
  await fc.assert(
    fc.property(dates, (date) => {
      expect(toInstant(date.getTime())).toBe(date.toISOString());
    }),
    seeded(1, 1000),
  );
});

test.each([
  ['2024-02-29', 1, '2025-03-01'],
  ['2024-02-29', 4, '2028-02-29'],
  ['1000-01-09', -1, '0999-01-09'],
])('%s and %d years is %s', (day, years, expected) => {
  expect(addYears(day, years)).toBe(expected);
});

test.each([
  ['2026-03-17T09:00:00Z', '2026-03-17T10:00:00Z'],
  ['2026-03-17T09:00:00Z', '2026-03-17T09:00:00.5Z'],
  ['2026-03-17T10:00:00+02:00', '2026-03-17T09:00:00+00:00'],
  ['2026-03-17T10:00:00+02:00', '2026-03-17T09:00:00.0000Z'],
  [undefined, '2026'],
])('%s comes before %s', (earlier, later) => {
  expect(compareDates(earlier, later)).toBeLessThan(0);
  expect(compareDates(later, earlier)).toBeGreaterThan(0);
});
