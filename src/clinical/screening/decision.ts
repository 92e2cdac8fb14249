import { earliestOf, type Day } from '../calendar.ts';
import { listFindings } from '../quotes.ts';
import type { ChartDocument, PatientRecord } from '../record.ts';
import { buildHistory, type SmokingHistory } from '../smoking/history.ts';
import { listStatements, withoutFlagged, type Statement } from '../smoking/statements.ts';
import { unreadDocuments } from '../standing.ts';
import { judgeHistory, turningDays, type Criteria } from './criteria.ts';
import { checkEligibility, type Eligibility } from './exclusions.ts';
import type { Guideline } from './guidelines.ts';

export type Outcome = 'due' | 'history-needed' | 'not-eligible' | 'no-history' | 'excluded';
export type MissingFact = 'smoking-status' | 'pack-years' | 'quit-date' | 'birth-date' | 'review';

export interface Screening extends Omit<Eligibility, 'turningDays'> {
  readonly outcome: Outcome;
  readonly guideline: Guideline;
  readonly criteria: Criteria;
  /** What stands between the smoking history and an answer, whatever the exclusions. */
  readonly missing: readonly MissingFact[];
  /** Built without the findings that need review. */
  readonly history: SmokingHistory;
  /** Every statement on smoking, oldest first, flagged ones included. */
  readonly statements: readonly Statement[];
  readonly unread: readonly ChartDocument[];
  /** The first day on which time alone may change the outcome. */
  readonly holdsUntil?: Day;
}

export interface ScreeningOptions {
  readonly guideline: Guideline;
  readonly today: Day;
  /** The chart may hold documents or smoking records that were not listed. */
  readonly isPartial?: boolean;
}

export function decideScreening(standing: PatientRecord, options: ScreeningOptions): Screening {
  const { guideline, today } = options;
  const birthDate = standing.demographics?.birthDate;
  const statements = listStatements(standing);
  const unread = unreadDocuments(standing);
  const hasGaps = unread.length > 0 || options.isPartial === true;

  const hasFlagged = statements.some(isFlagged);
  const history = buildHistory(
    hasFlagged ? withoutFlagged(statements) : statements,
    birthDate,
    today,
  );
  const atFaceValue = hasFlagged ? buildHistory(statements, birthDate, today) : history;
  const criteria = judgeHistory(history, guideline, today);
  const trusted = outcomeOf(criteria, hasGaps);
  const doubted = outcomeOf(judgeHistory(atFaceValue, guideline, today), hasGaps);
  const hangsOnReview = trusted !== doubted && !(isSilent(trusted) && isSilent(doubted));

  const { turningDays: exclusionDays, ...eligibility } = checkEligibility(
    standing,
    guideline,
    today,
  );
  const missing: MissingFact[] = trusted === 'history-needed' ? missingFrom(criteria) : [];
  if (hangsOnReview) missing.unshift('review');
  if (!isSilent(trusted) && eligibility.age === undefined) missing.push('birth-date');
  const onHistory = missing.length > 0 ? 'history-needed' : trusted;

  const historyDays = [...new Set([history, atFaceValue])].flatMap((each) =>
    turningDays(each, guideline, today),
  );
  return {
    outcome: eligibility.exclusions.length > 0 ? 'excluded' : onHistory,
    ...eligibility,
    guideline,
    criteria,
    missing,
    history,
    statements,
    unread,
    holdsUntil: earliestOf([...exclusionDays, ...historyDays].filter((day) => day > today)),
  };
}

export function isFlagged({ findings }: Statement): boolean {
  return listFindings(findings).some(([, finding]) => finding.needsReview);
}

function outcomeOf({ everSmoked, packYears, recency }: Criteria, hasGaps: boolean): Outcome {
  if (everSmoked === 'unknown') return hasGaps ? 'history-needed' : 'no-history';
  if ([everSmoked, packYears, recency].includes('not-met')) return 'not-eligible';
  return packYears === 'met' && recency === 'met' ? 'due' : 'history-needed';
}

function isSilent(outcome: Outcome): boolean {
  return outcome === 'no-history' || outcome === 'not-eligible';
}

function missingFrom({ everSmoked, packYears, recency }: Criteria): MissingFact[] {
  if (everSmoked === 'unknown') return ['smoking-status'];
  const missing: MissingFact[] = packYears === 'unknown' ? ['pack-years'] : [];
  return recency === 'unknown' ? [...missing, 'quit-date'] : missing;
}
