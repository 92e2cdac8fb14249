import type { FindingKey } from '../../extract/findings.ts';
import { cite, type Citation } from '../citation.ts';
import { formatBounds, formatNumber, formatQuitDate } from '../wording.ts';
import { packYearsOf, yearsOf } from './accrual.ts';
import type { Conflict, ConflictKind } from './conflicts.ts';
import type { SmokingHistory } from './history.ts';
import type { Quit } from './last-smoked.ts';
import type { PackYears } from './pack-years.ts';
import { boundsOf, type Statement } from './statements.ts';
import type { Total } from './totals.ts';

/** A part of the history in plain words, with what it rests on. */
export interface Account {
  readonly text: string;
  readonly citations: readonly Citation[];
}

const STATUS: FindingKey[] = ['smokingStatus', 'currentPacksPerDay', 'quitDate', 'quitAge'];
const FACTORS: FindingKey[] = ['packsPerDay', 'currentPacksPerDay', 'yearsSmoked', 'startAge'];

const CONFLICTS: Readonly<Record<ConflictKind, [text: string, keys: FindingKey[]]>> = {
  'never-after-smoking': [
    'a later record says "never smoked"; the history stands',
    ['smokingStatus'],
  ],
  'lower-total': ['a later record gives a lower total; the highest stands', ['packYears']],
  'quit-dates-differ': ['another record gives a different quit date', STATUS],
  'smoking-after-quit-date': ['smoking is on record after this quit date', STATUS],
};

export function describeSmoking({ status, statusFrom, lastSmoked }: SmokingHistory): Account {
  if (!status || !statusFrom) return { text: 'nothing on record', citations: [] };
  const citations = [citeStatus(statusFrom)];
  const { lastCurrent, quits } = lastSmoked;
  if (status === 'never') {
    const isDenial = statusFrom.findings.smokingStatus?.basis === 'derived';
    return { text: isDenial ? 'denied, with no history on record' : 'never smoked', citations };
  }
  if (status === 'smoker') return { text: 'has smoked; not known whether still', citations };
  if (status === 'current') {
    return { text: `smoking as of ${statusFrom.day ?? 'an undated record'}`, citations };
  }
  const quit = quits.at(-1);
  if (quit) return { text: `quit ${describeQuit(quit)}`, citations: [citeStatus(quit.statement)] };
  if (!lastCurrent?.day) return { text: 'has quit; no quit date on record', citations };
  return {
    text: `has quit; still smoked on ${lastCurrent.day}`,
    citations: [citeStatus(lastCurrent), ...citations],
  };
}

export function describePackYears({ packYears }: SmokingHistory): Account {
  if (!packYears) return { text: 'not on record', citations: [] };
  const citations = packYears.total.statements.map((statement) =>
    statement.findings.packYears?.value
      ? cite(statement, 'packYears')
      : cite(statement, ...FACTORS),
  );
  return { text: [arithmeticOf(packYears), ...ceilingOf(packYears)].join('; '), citations };
}

export function describeConflict({ kind, statement }: Conflict): Account {
  const [text, keys] = CONFLICTS[kind];
  const total = kind === 'lower-total' && statement.findings.packYears;
  return {
    text: total ? text.replace(';', `, ${formatBounds(boundsOf(total))};`) : text,
    citations: [cite(statement, ...keys)],
  };
}

function formatRate(packsPerDay: string): string {
  return `${packsPerDay} ${Number(packsPerDay) <= 1 ? 'pack' : 'packs'} a day`;
}

/** A status that is only implied is shown by the amount that implies it. */
function citeStatus(statement: Statement): Citation {
  const citation = cite(statement, ...STATUS);
  return citation.keys.length > 0 ? citation : cite(statement, 'packYears', ...FACTORS);
}

function describeQuit({ statement: { findings }, earliest, latest }: Quit): string {
  const { quitDate, quitAge } = findings;
  if (quitDate) return `${quitDate.basis === 'derived' ? 'about ' : ''}${formatQuitDate(quitDate)}`;
  const age = quitAge && formatBounds(boundsOf(quitAge));
  return `at age ${age} (${earliest} to ${latest})`;
}

function arithmeticOf({ low, total, accruals }: PackYears): string {
  const product = productOf(total);
  const given = product ? `${formatBounds(total)} (${product})` : formatBounds(total);
  const added = packYearsOf(accruals, 'low');
  if (formatNumber(added) === '0') return given;
  const years = accruals.reduce((sum, accrual) => sum + yearsOf(accrual), 0);
  const rate = formatRate(String(Number((added / years).toFixed(2))));
  const since = `${formatNumber(added)} since (${rate} × ${formatNumber(years)} years)`;
  return `${formatNumber(low)} = ${given} by ${total.day} + ${since}`;
}

function productOf({ product, statements: [statement] }: Total): string | undefined {
  const times = (rate: string, years: string): string => `${formatRate(rate)} × ${years} years`;
  if (product) return times(formatNumber(product.packsPerDay, 2), formatNumber(product.years));
  const { packYears, packsPerDay, yearsSmoked } = statement?.findings ?? {};
  if (packYears?.basis !== 'derived') return undefined;
  const least = (finding: typeof packYears): number => boundsOf(finding).low;
  const isPlainProduct =
    packsPerDay &&
    yearsSmoked &&
    Math.abs(least(packsPerDay) * least(yearsSmoked) - least(packYears)) < 0.1;
  if (!isPlainProduct) return 'worked out from the words below';
  return times(formatBounds(boundsOf(packsPerDay), 2), formatBounds(boundsOf(yearsSmoked)));
}

/** Says so when smoking that nobody measured may have added a pack-year or more. */
function ceilingOf({ low, high, total }: PackYears): string[] {
  if (total.high === null) return [];
  if (high === null) return ['smoked on at an unknown rate'];
  return high - Math.max(low, total.high) >= 1 ? [`perhaps up to ${Math.ceil(high)} by now`] : [];
}
