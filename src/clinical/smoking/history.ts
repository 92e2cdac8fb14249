import type { SmokingStatus } from '../../extract/tobacco/findings.ts';
import type { Day } from '../calendar.ts';
import { findConflicts, type Conflict } from './conflicts.ts';
import { findLastSmoked, type LastSmoked } from './last-smoked.ts';
import { findPackYears, type PackYears } from './pack-years.ts';
import { showsSmoking, statusOf, withoutOutranked, type Statement } from './statements.ts';

export interface SmokingHistory {
  /** Absent when nothing is known either way. */
  readonly status?: SmokingStatus;
  /** The statement that the status rests on. */
  readonly statusFrom?: Statement;
  readonly packYears?: PackYears;
  readonly lastSmoked: LastSmoked;
  readonly conflicts: readonly Conflict[];
}

/** Merges statements, which must be in the order that `listStatements` gives. */
export function buildHistory(
  all: readonly Statement[],
  birthDate: string | undefined,
  today: Day,
): SmokingHistory {
  const statements = withoutOutranked(all);
  if (!statements.some(showsSmoking)) {
    const statusFrom = statements.findLast((statement) => statusOf(statement) === 'never');
    return { status: statusFrom && 'never', statusFrom, lastSmoked: { quits: [] }, conflicts: [] };
  }
  const lastSmoked = findLastSmoked(statements, birthDate);
  const packYears = findPackYears(statements, lastSmoked, birthDate, today);
  return {
    packYears,
    ...presentStatus(statements),
    lastSmoked,
    conflicts: findConflicts(statements, lastSmoked, packYears, birthDate),
  };
}

function presentStatus(
  statements: readonly Statement[],
): Pick<SmokingHistory, 'status' | 'statusFrom'> {
  const sinceSmoking = statements.slice(statements.findIndex(showsSmoking));
  const decisive = sinceSmoking.findLast(
    (statement) => (statusOf(statement) ?? 'smoker') !== 'smoker',
  );
  if (!decisive) return { status: 'smoker', statusFrom: statements.findLast(showsSmoking) };
  // After a documented history, "never" can only mean "not now".
  return { status: statusOf(decisive) === 'current' ? 'current' : 'former', statusFrom: decisive };
}
