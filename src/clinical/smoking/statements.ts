import type { FindingKey } from '../../extract/findings.ts';
import type { SmokingStatus } from '../../extract/tobacco/findings.ts';
import { compareDates, firstDay, type Day } from '../calendar.ts';
import { latestReviews } from '../corrections.ts';
import { keepFindings, listFindings, type QuotedFindings } from '../quotes.ts';
import type { Correction, PatientRecord } from '../record.ts';
import { documentSource, type Source } from '../source.ts';
import { isTobaccoKey } from './keys.ts';

/** What one note, structured record or person says about smoking. */
export interface Statement {
  readonly source: Source;
  readonly day?: Day;
  readonly findings: QuotedFindings;
}

export interface Bounds {
  readonly low: number;
  /** `null` when there is no upper bound. */
  readonly high: number | null;
}

/** Oldest first, in an order that does not depend on the order of the record. */
export function listStatements(standing: PatientRecord): Statement[] {
  const fromDocuments = standing.documents.map((document) =>
    toStatement(documentSource(document), document.findings ?? {}),
  );
  const fromFacts = standing.facts
    .filter((fact) => fact.kind === 'smoking')
    .map(({ reference, date, findings }) =>
      toStatement({ type: 'record', reference, date }, findings),
    );
  return [...fromDocuments, ...fromFacts, ...personalStatements(standing.corrections)]
    .filter(saysSomething)
    .sort(inTimeOrder);
}

export function withoutFlagged(statements: readonly Statement[]): Statement[] {
  return statements
    .map((statement) => narrow(statement, (key) => !statement.findings[key]?.needsReview))
    .filter(saysSomething);
}

/** Leaves out whatever a person has since spoken on. */
export function withoutOutranked(statements: readonly Statement[]): Statement[] {
  const outranked = new Set<FindingKey>();
  const kept: Statement[] = [];
  for (const statement of statements.toReversed()) {
    kept.push(outranked.size > 0 ? narrow(statement, (key) => !outranked.has(key)) : statement);
    if (statement.source.type !== 'person') continue;
    for (const key of settledBy(statement.findings)) outranked.add(key);
  }
  return kept.filter(saysSomething).reverse();
}

/** A quit date or a present rate shows the status even where none is given. */
export function statusOf({ findings }: Statement): SmokingStatus | undefined {
  if (findings.smokingStatus) return findings.smokingStatus.value;
  if (findings.quitDate ?? findings.quitAge) return 'former';
  if (findings.currentPacksPerDay?.value) return 'current';
  const amount = findings.packYears ?? findings.packsPerDay;
  return amount?.value ? 'smoker' : undefined;
}

export function showsSmoking(statement: Statement): boolean {
  const status = statusOf(statement);
  return status !== undefined && status !== 'never';
}

export function boundsOf(quantity: NonNullable<QuotedFindings['packYears']>): Bounds {
  const [low, high] = quantity.range ?? [quantity.value, quantity.value];
  return { low, high };
}

const QUITTING: readonly FindingKey[] = ['quitDate', 'quitAge'];
const AMOUNT: readonly FindingKey[] = ['packYears', 'packsPerDay', 'yearsSmoked', 'startAge'];
const PRESENT: readonly FindingKey[] = ['smokingStatus', 'currentPacksPerDay'];

function settledBy(findings: QuotedFindings): FindingKey[] {
  if (findings.smokingStatus?.value === 'never') return [...PRESENT, ...QUITTING, ...AMOUNT];
  const keys = Object.keys(findings) as FindingKey[];
  if (findings.packYears) keys.push(...AMOUNT);
  if (findings.quitDate ?? findings.quitAge) keys.push(...QUITTING, ...PRESENT);
  // "Has quit" agrees with earlier smoking, which is still the evidence of when it ended.
  return keys.filter((key) => key !== 'smokingStatus' || keys.includes('quitDate'));
}

function personalStatements(corrections: readonly Correction[]): Statement[] {
  const sourceOf = ({ id, author, at }: Correction): Source => ({
    type: 'person',
    reference: id,
    label: author,
    date: at,
  });
  const entered = corrections
    .filter((correction) => correction.action === 'enter')
    .map((entry) => toStatement(sourceOf(entry), entry.findings));
  const corrected = latestReviews(corrections)
    .filter(({ action }) => action === 'correct')
    .map((review) =>
      toStatement(sourceOf(review), {
        [review.key]: { value: review.value, basis: 'stated', needsReview: false, evidence: [] },
      }),
    );
  return [...entered, ...corrected];
}

function toStatement(source: Source, findings: QuotedFindings): Statement {
  const day = source.date === undefined ? undefined : firstDay(source.date);
  return { source, day, findings: keepFindings(findings, isTobaccoKey) };
}

function narrow(statement: Statement, keep: (key: FindingKey) => boolean): Statement {
  return { ...statement, findings: keepFindings(statement.findings, keep) };
}

function saysSomething({ findings }: Statement): boolean {
  return Object.keys(findings).length > 0;
}

/** At the same moment, smoking is taken as the last word: it is the side that gets a card. */
function inTimeOrder(a: Statement, b: Statement): number {
  const rank = (statement: Statement): number => Number(statusOf(statement) === 'current');
  return (
    compareDates(a.source.date, b.source.date) ||
    rank(a) - rank(b) ||
    compareText(contentOf(a), contentOf(b)) ||
    compareText(a.source.reference, b.source.reference)
  );
}

/** Keeps copies together, whatever their ids. */
function contentOf({ findings }: Statement): string {
  return listFindings(findings)
    .map(([key, finding]) => `${key} ${JSON.stringify({ ...finding, evidence: undefined })}`)
    .join();
}

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
