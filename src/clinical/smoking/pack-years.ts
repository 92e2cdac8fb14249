import { latestOf, yearsBetween, type Day } from '../calendar.ts';
import { accrualsAfter, findAccruals, packYearsOf, rateOf, yearsOf } from './accrual.ts';
import type { Accrual } from './accrual.ts';
import type { LastSmoked } from './last-smoked.ts';
import type { Bounds, Statement } from './statements.ts';
import { listTotals, type Total } from './totals.ts';

/** `low` is what the evidence shows; `high` is what it cannot rule out. */
export interface PackYears extends Bounds {
  /** The highest total, at its first appearance. */
  readonly total: Total;
  /** Smoking on record since that total. */
  readonly accruals: readonly Accrual[];
  /** How fast `high` rises while nothing says that the smoking has stopped. */
  readonly growthPerYear: number;
}

/** Stands in for an unknown rate in the upper bound only. Few people smoke more. */
const HEAVY_RATE = 2;
/** After this long at an unknown rate, an old total rules nothing out. */
const MAX_UNRATED_YEARS = 1;

export function findPackYears(
  statements: readonly Statement[],
  lastSmoked: LastSmoked,
  birthDate: string | undefined,
  today: Day,
): PackYears | undefined {
  const totals = listTotals(statements, lastSmoked, birthDate);
  const [total] = totals.toSorted((a, b) => b.low - a.low || Number(!a.day) - Number(!b.day));
  if (!total) return undefined;
  const allAccruals = findAccruals(statements, birthDate);
  const accruals = accrualsAfter(allAccruals, total.day);
  const low = total.low + packYearsOf(accruals, 'low');

  const lastRate = statements.map(rateOf).findLast((rate) => rate !== undefined);
  const tailRate = lastRate?.high ?? HEAVY_RATE;
  const ceiling = totals.reduce((best, next) => (highOf(next) >= highOf(best) ? next : best));
  const high = totals.reduce(
    (most, each) =>
      Math.max(most, each.low + packYearsOf(accrualsAfter(allAccruals, each.day), 'low')),
    highOf(ceiling) + mostSince(ceiling.day, allAccruals, lastSmoked, tailRate, today),
  );
  const mayGoOn = lastSmoked.lastCurrent !== undefined && lastSmoked.latest === undefined;
  return {
    low,
    high: Number.isFinite(high) ? high : null,
    total,
    accruals,
    growthPerYear: mayGoOn ? tailRate : 0,
  };
}

function highOf({ high }: Bounds): number {
  return high ?? Infinity;
}

/** The most that can have been smoked since a total was given. */
function mostSince(
  day: Day | undefined,
  allAccruals: readonly Accrual[],
  { earliest, latest, lastCurrent }: LastSmoked,
  tailRate: number,
  today: Day,
): number {
  if (!day) return lastCurrent ? Infinity : 0;
  const accruals = accrualsAfter(allAccruals, day);
  const smokedUntil = latestOf([earliest, day]) ?? day;
  const ratedYears = accruals.reduce((sum, accrual) => sum + yearsOf(accrual), 0);
  const unratedYears = Math.max(0, yearsBetween(day, smokedUntil) - ratedYears);
  if (unratedYears > MAX_UNRATED_YEARS) return Infinity;
  const tailYears = lastCurrent ? Math.max(0, yearsBetween(smokedUntil, latest ?? today)) : 0;
  return packYearsOf(accruals, 'high') + unratedYears * HEAVY_RATE + tailYears * tailRate;
}
