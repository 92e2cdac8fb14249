import { wordsOf, type QuotedFindings } from '../quotes.ts';
import type { PatientRecord } from '../record.ts';
import { quitOf } from '../smoking/last-smoked.ts';
import { listStatements, showsSmoking, statusOf, withoutFlagged } from '../smoking/statements.ts';
import type { Statement } from '../smoking/statements.ts';
import type { ChartValue, Measure } from './chart-value.ts';

/** A value copied forward through many notes comes out once, at its first appearance. */
export function tobaccoValues(standing: PatientRecord): ChartValue[] {
  const birthDate = standing.demographics?.birthDate;
  const statements = withoutFlagged(listStatements(standing));
  const believed = statements.map((statement, index) =>
    withoutContradicted(withQuitDate(statement, birthDate), laterPeople(statements, index)),
  );
  return [
    ...statusValues(believed),
    ...rateValues(believed),
    ...distinctValues(believed, 'packYears'),
    ...distinctValues(believed, 'yearsSmoked'),
    ...quitDateValues(believed),
  ];
}

function laterPeople(statements: readonly Statement[], index: number): Statement[] {
  return statements.filter(({ source }, at) => at > index && source.type === 'person');
}

/** An old value that was true in its day stays; one that a person's word rules out goes. */
function withoutContradicted(statement: Statement, people: readonly Statement[]): Statement {
  let { findings } = statement;
  for (const { findings: word } of people) {
    if (word.smokingStatus?.value === 'never' && showsSmoking(statement)) findings = {};
    for (const key of ['packYears', 'yearsSmoked'] as const) {
      const isTooHigh = (findings[key]?.value ?? 0) > (word[key]?.value ?? Infinity);
      if (isTooHigh) findings = { ...findings, [key]: undefined };
    }
    const quit = word.quitDate?.value;
    // A quit date after the note is a later attempt; one before it speaks of the same event.
    if (quit && quit <= (statement.day ?? quit)) findings = { ...findings, quitDate: undefined };
  }
  return { ...statement, findings };
}

function withQuitDate(statement: Statement, birthDate: string | undefined): Statement {
  const { quitAge, quitDate } = statement.findings;
  const quit = quitOf(statement, birthDate);
  if (quitDate || !quitAge || !quit?.earliest) return statement;
  const fromAge: QuotedFindings['quitDate'] = {
    ...quitAge,
    basis: 'derived',
    value: quit.earliest.slice(0, 4),
    range: [quit.earliest, quit.latest],
  };
  return { ...statement, findings: { ...statement.findings, quitDate: fromAge } };
}

function statusValues(statements: readonly Statement[]): ChartValue[] {
  const hasSmoked = statements.some(showsSmoking);
  const isSettled = statements.some((each) => ['current', 'former'].includes(statusOf(each) ?? ''));
  const writable = statements.filter(({ findings: { smokingStatus: status } }) => {
    if (status?.value === 'never') return status.basis === 'stated' && !hasSmoked;
    // "Has smoked" would only blur a chart that says more.
    return status?.value === 'smoker' ? !isSettled : status !== undefined;
  });
  return changes(writable, 'smokingStatus', ({ smokingStatus }) => smokingStatus?.value);
}

/** Packs a day means "now", so it is written only for someone who smoked on that date. */
function rateValues(statements: readonly Statement[]): ChartValue[] {
  const rated = statements.filter(
    (statement) =>
      statusOf(statement) === 'current' && statement.findings.currentPacksPerDay?.value,
  );
  return changes(rated, 'currentPacksPerDay', ({ currentPacksPerDay }) =>
    nameOf(currentPacksPerDay),
  );
}

/** For what can change and change back: a relapse is a new value. */
function changes(
  statements: readonly Statement[],
  measure: Measure,
  valueOf: (findings: QuotedFindings) => string | undefined,
): ChartValue[] {
  const spells = new Map<string | undefined, number>();
  let previous: string | undefined;
  return statements.filter(isOurs).flatMap((statement) => {
    const value = valueOf(statement.findings);
    if (value === previous) return [];
    previous = value;
    spells.set(value, (spells.get(value) ?? 0) + 1);
    return toValue(statement, measure, `${value}/${spells.get(value)}`);
  });
}

function distinctValues(
  statements: readonly Statement[],
  measure: 'packYears' | 'yearsSmoked',
): ChartValue[] {
  const values = new Map<string, ChartValue>();
  for (const statement of statements.filter(isOurs)) {
    const finding = statement.findings[measure];
    const name = nameOf(finding);
    if (finding?.value && !values.has(name)) values.set(name, toValue(statement, measure, name));
  }
  return [...values.values()];
}

function quitDateValues(statements: readonly Statement[]): ChartValue[] {
  const values = new Map<string, ChartValue>();
  const wordsSinceSmoking = new Set<string>();
  for (const statement of statements) {
    if (statusOf(statement) === 'current') wordsSinceSmoking.clear();
    const { quitDate } = statement.findings;
    if (!quitDate || !isOurs(statement)) continue;
    // "Quit ten years ago", copied forward, would give a later date every year.
    const words = wordsOf(quitDate).toLowerCase();
    if (words && wordsSinceSmoking.has(words)) continue;
    wordsSinceSmoking.add(words);
    // "2014" after "March 2014" is the same fact.
    if ([...values.keys()].some((known) => known.startsWith(quitDate.value))) continue;
    values.set(quitDate.value, toValue(statement, 'quitDate', quitDate.value));
  }
  return [...values.values()];
}

/** Structured records are in the chart already. */
function isOurs({ source }: Statement): boolean {
  return source.type !== 'record';
}

function nameOf(quantity: QuotedFindings['packYears']): string {
  return quantity?.range?.join('-') ?? String(quantity?.value);
}

function toValue({ source, findings }: Statement, measure: Measure, name: string): ChartValue {
  return { key: `${measure}/${name}`, measure, findings, source, date: source.date };
}
