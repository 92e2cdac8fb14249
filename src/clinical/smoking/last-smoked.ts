import { addDays, addYears, earliestOf, firstDay, lastDay, latestOf } from '../calendar.ts';
import type { Day } from '../calendar.ts';
import { boundsOf, showsSmoking, statusOf, type Statement } from './statements.ts';

/** The days between which one statement puts the end of smoking. */
export interface Quit {
  readonly earliest?: Day;
  readonly latest: Day;
  readonly statement: Statement;
}

/** Bounds on the last day of smoking. */
export interface LastSmoked {
  /** The patient smoked on or after this day. Absent when nothing dates the smoking. */
  readonly earliest?: Day;
  /** Nothing suggests smoking after this day. Absent when it may go on. */
  readonly latest?: Day;
  /** The last dated record of current smoking. */
  readonly lastCurrent?: Statement;
  /** The quit dates that stand. More than one when the notes repeat or disagree. */
  readonly quits: readonly Quit[];
}

export function quitOf(statement: Statement, birthDate: string | undefined): Quit | undefined {
  const days = quitDays(statement, birthDate);
  if (!days) return undefined;
  // Nobody had quit later than the note that says so.
  const latest = earliestOf([days.latest, statement.day]) ?? days.latest;
  return { earliest: days.earliest && earliestOf([days.earliest, latest]), latest, statement };
}

export function findLastSmoked(
  statements: readonly Statement[],
  birthDate: string | undefined,
): LastSmoked {
  const currentAt = statements.findLastIndex((statement) => statusOf(statement) === 'current');
  const lastCurrent = statements[currentAt];
  const since = statements.slice(currentAt + 1);
  const quits = withoutRelapsed(since.flatMap((statement) => quitOf(statement, birthDate) ?? []))
    // A record of smoking after the date given shows that the date is not the last one.
    .filter(({ latest }) => latest >= (lastCurrent?.day ?? ''));
  if (quits.length === 0) {
    const latest = firstOffTobacco(statements, currentAt)?.day;
    return { earliest: lastCurrent?.day, latest, lastCurrent, quits };
  }
  const sharpest = withoutVaguer(quits);
  const isOpen = sharpest.some(({ earliest }) => earliest === undefined);
  const quitFrom = isOpen ? undefined : earliestOf(sharpest.map(({ earliest }) => earliest));
  return {
    earliest: latestOf([quitFrom, lastCurrent?.day]),
    latest: latestOf(sharpest.map(({ latest }) => latest)),
    lastCurrent,
    quits: sharpest,
  };
}

function quitDays(
  { findings: { quitDate, quitAge }, day }: Statement,
  birthDate: string | undefined,
): Omit<Quit, 'statement'> | undefined {
  if (quitDate?.range) {
    const [earliest, latest] = quitDate.range;
    return { earliest: earliest ? firstDay(earliest) : undefined, latest: lastDay(latest) };
  }
  if (quitDate?.basis === 'derived' && quitDate.value.length === 4 && day) {
    // "Fourteen years ago" is counted from the note's own day, not from New Year.
    const anniversary = addYears(day, Number(quitDate.value) - Number(day.slice(0, 4)));
    return { earliest: anniversary, latest: anniversary };
  }
  if (quitDate) return { earliest: firstDay(quitDate.value), latest: lastDay(quitDate.value) };
  if (!quitAge || !birthDate) return undefined;
  const { low, high } = boundsOf(quitAge);
  const earliest = addYears(firstDay(birthDate), Math.floor(low));
  const nextBirthday = addYears(lastDay(birthDate), Math.floor(high ?? 120) + 1);
  return { earliest, latest: addDays(nextBirthday, -1) };
}

/** A quit date later than an earlier note means a relapse after that note, not a disagreement. */
function withoutRelapsed(quits: readonly Quit[]): Quit[] {
  const lastQuit = latestOf(quits.map(({ earliest }) => earliest)) ?? '';
  return quits.filter(({ statement, latest }) => (statement.day ?? latest) >= lastQuit);
}

/** "The 1990s" adds nothing beside "1994". */
function withoutVaguer(quits: readonly Quit[]): Quit[] {
  const spanOf = ({ earliest, latest }: Quit): string => `${earliest}/${latest}`;
  const distinct = [...new Map(quits.map((quit) => [spanOf(quit), quit])).values()];
  const contains = (outer: Quit, inner: Quit): boolean =>
    (outer.earliest ?? '') <= (inner.earliest ?? '') && inner.latest <= outer.latest;
  return distinct.filter(
    (quit) => !distinct.some((other) => other !== quit && contains(quit, other)),
  );
}

/** A denial dates the end of smoking only when nothing after it speaks of smoking. */
function firstOffTobacco(
  statements: readonly Statement[],
  currentAt: number,
): Statement | undefined {
  const lastSmoking = statements.findLastIndex(showsSmoking);
  return statements.find((statement, index) => {
    if (index <= currentAt || !statement.day) return false;
    const status = statusOf(statement);
    const followsHistory = currentAt >= 0 || index > lastSmoking;
    return status === 'former' || (status === 'never' && followsHistory);
  });
}
