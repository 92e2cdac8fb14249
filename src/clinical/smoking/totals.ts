import { addYears, lastDay, yearsBetween, type Day } from '../calendar.ts';
import type { LastSmoked } from './last-smoked.ts';
import { boundsOf, statusOf, type Bounds, type Statement } from './statements.ts';

/** A lifetime total as of one day. */
export interface Total extends Bounds {
  readonly day?: Day;
  readonly statements: readonly Statement[];
  /** Present when the rate and the years come from different places. */
  readonly product?: { readonly packsPerDay: number; readonly years: number };
}

interface Duration extends Bounds {
  readonly day?: Day;
  readonly statement: Statement;
}

export function listTotals(
  statements: readonly Statement[],
  lastSmoked: LastSmoked,
  birthDate: string | undefined,
): Total[] {
  const given = statements.flatMap((statement) => {
    const { packYears } = statement.findings;
    // Zero beside a history of smoking is a blank form, not an amount.
    if (!packYears?.value) return [];
    return { ...boundsOf(packYears), day: statement.day, statements: [statement] };
  });
  if (given.length > 0) return given;
  const pieced = pieceTogether(statements, lastSmoked, birthDate);
  return pieced ? [pieced] : [];
}

function pieceTogether(
  statements: readonly Statement[],
  lastSmoked: LastSmoked,
  birthDate: string | undefined,
): Total | undefined {
  const duration = longestDuration(statements, lastSmoked, birthDate);
  const rates = statements.flatMap((statement) => {
    const { packsPerDay, currentPacksPerDay, yearsSmoked } = statement.findings;
    const rate = packsPerDay ?? currentPacksPerDay;
    // A note that gives both and yields no total has a rate that did not hold for all the years.
    const isPartial = statement.source.type === 'document' && yearsSmoked !== undefined;
    return rate?.value && !isPartial ? { ...boundsOf(rate), statement } : [];
  });
  const [lowest] = rates.toSorted((a, b) => a.low - b.low);
  if (!duration || !lowest) return undefined;
  // Today's rate may be far below the lifetime's, so it sets no ceiling.
  const isLifetime = rates.every(({ statement }) => statusOf(statement) !== 'current');
  const highestRate = Math.max(...rates.map(({ high }) => high ?? Infinity));
  const high = highestRate * (duration.high ?? Infinity);
  return {
    low: lowest.low * duration.low,
    high: isLifetime && Number.isFinite(high) ? high : null,
    day: duration.day,
    statements: [...new Set([lowest.statement, duration.statement])],
    product: { packsPerDay: lowest.low, years: duration.low },
  };
}

function longestDuration(
  statements: readonly Statement[],
  { earliest, latest }: LastSmoked,
  birthDate: string | undefined,
): Duration | undefined {
  const durations = statements.flatMap((statement): Duration | [] => {
    const { yearsSmoked, startAge } = statement.findings;
    if (yearsSmoked?.value) return { ...boundsOf(yearsSmoked), day: statement.day, statement };
    if (!startAge || !birthDate || !earliest) return [];
    const started = addYears(lastDay(birthDate), Math.round(startAge.value));
    const low = Math.floor(yearsBetween(started, earliest));
    const high = Math.ceil(yearsBetween(started, latest ?? earliest));
    return low > 0 ? { low, high, day: earliest, statement } : [];
  });
  return durations.toSorted((a, b) => b.low - a.low)[0];
}
