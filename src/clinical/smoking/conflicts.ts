import { quitOf, type LastSmoked } from './last-smoked.ts';
import type { PackYears } from './pack-years.ts';
import { boundsOf, showsSmoking, statusOf, type Statement } from './statements.ts';

export type ConflictKind =
  'never-after-smoking' | 'lower-total' | 'quit-dates-differ' | 'smoking-after-quit-date';

/** A statement that the history does not follow. Only the latest of each kind is kept. */
export interface Conflict {
  readonly kind: ConflictKind;
  readonly statement: Statement;
}

export function findConflicts(
  statements: readonly Statement[],
  lastSmoked: LastSmoked,
  packYears: PackYears | undefined,
  birthDate: string | undefined,
): Conflict[] {
  const candidates: [ConflictKind, Statement | undefined][] = [
    ['never-after-smoking', laterNever(statements)],
    ['lower-total', packYears && laterLowerTotal(statements, packYears)],
    ['quit-dates-differ', otherQuitDate(lastSmoked)],
    ['smoking-after-quit-date', disprovedQuitDate(statements, lastSmoked, birthDate)],
  ];
  return candidates.flatMap(([kind, statement]) => (statement ? { kind, statement } : []));
}

/** A bare denial is no conflict: beside an earlier history it means former. */
function laterNever(statements: readonly Statement[]): Statement | undefined {
  const firstSmoking = statements.find(showsSmoking);
  return statements.findLast(
    ({ findings: { smokingStatus }, day }) =>
      smokingStatus?.value === 'never' &&
      smokingStatus.basis === 'stated' &&
      (day ?? '') >= (firstSmoking?.day ?? ''),
  );
}

function laterLowerTotal(
  statements: readonly Statement[],
  { total }: PackYears,
): Statement | undefined {
  return statements.findLast(({ findings: { packYears }, day }) => {
    if (!packYears || (day ?? '') < (total.day ?? '')) return false;
    return (boundsOf(packYears).high ?? Infinity) < total.low;
  });
}

function otherQuitDate({ quits }: LastSmoked): Statement | undefined {
  const year = (day: string | undefined): string => day?.slice(0, 4) ?? '';
  const last = quits.at(-1);
  return quits.findLast(
    (quit) => year(quit.latest) < year(last?.earliest) || year(last?.latest) < year(quit.earliest),
  )?.statement;
}

function disprovedQuitDate(
  statements: readonly Statement[],
  { lastCurrent }: LastSmoked,
  birthDate: string | undefined,
): Statement | undefined {
  const smokedOn = lastCurrent?.day;
  if (!smokedOn) return undefined;
  return statements.findLast((statement) => {
    if (statusOf(statement) !== 'former' || (statement.day ?? '') < smokedOn) return false;
    return (quitOf(statement, birthDate)?.latest ?? smokedOn) < smokedOn;
  });
}
