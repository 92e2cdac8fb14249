import { latestOf, yearsBetween, type Day } from '../calendar.ts';
import { quitOf } from './last-smoked.ts';
import { boundsOf, statusOf, type Bounds, type Statement } from './statements.ts';

/** A stretch with a record of smoking, and its rate, at both ends. */
export interface Accrual {
  readonly from: Day;
  readonly to: Day;
  /** The lower and the higher of the rates at its two ends, in packs a day. */
  readonly rate: { readonly low: number; readonly high: number };
}

interface RatedDay {
  readonly day: Day;
  readonly rate: Bounds;
}

/** The usual rate of someone who still smokes may be an average, or one given up long ago. */
export function rateOf(statement: Statement): Bounds | undefined {
  const { currentPacksPerDay, packsPerDay } = statement.findings;
  const rate = currentPacksPerDay ?? (statusOf(statement) === 'current' ? undefined : packsPerDay);
  return rate && boundsOf(rate);
}

export function findAccruals(
  statements: readonly Statement[],
  birthDate: string | undefined,
): Accrual[] {
  const accruals: Accrual[] = [];
  let open: RatedDay | undefined;
  for (const statement of statements) {
    const status = statusOf(statement);
    const rate = rateOf(statement);
    const day = status === 'current' ? statement.day : quitOf(statement, birthDate)?.earliest;
    const mark = day && rate ? { day, rate } : undefined;
    if (open && mark && mark.day > open.day) extend(accruals, between(open, mark));
    if (status === 'current') open = mark ?? open;
    else if (status === 'former' || status === 'never') open = undefined;
  }
  return accruals;
}

export function accrualsAfter(accruals: readonly Accrual[], day: Day | undefined): Accrual[] {
  if (!day) return [];
  return accruals
    .filter(({ to }) => to > day)
    .map((accrual) => ({ ...accrual, from: latestOf([accrual.from, day]) ?? day }));
}

export function yearsOf({ from, to }: Accrual): number {
  return yearsBetween(from, to);
}

export function packYearsOf(accruals: readonly Accrual[], end: 'low' | 'high'): number {
  return accruals.reduce((sum, accrual) => sum + accrual.rate[end] * yearsOf(accrual), 0);
}

function between(start: RatedDay, end: RatedDay): Accrual {
  const highest = ({ rate }: RatedDay): number => rate.high ?? rate.low;
  return {
    from: start.day,
    to: end.day,
    rate: {
      low: Math.min(start.rate.low, end.rate.low),
      high: Math.max(highest(start), highest(end)),
    },
  };
}

function extend(accruals: Accrual[], next: Accrual): void {
  const last = accruals.at(-1);
  const continues =
    last?.to === next.from && last.rate.low === next.rate.low && last.rate.high === next.rate.high;
  if (continues) accruals[accruals.length - 1] = { ...last, to: next.to };
  else accruals.push(next);
}
