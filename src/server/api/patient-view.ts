import { compareDates, type Day } from '../../clinical/calendar.ts';
import { cite } from '../../clinical/citation.ts';
import { latestReviews } from '../../clinical/corrections.ts';
import { FINDING_KEYS, FINDING_LABELS, formatFinding } from '../../clinical/finding-labels.ts';
import {
  listProstateCases,
  type ProstateCase,
  type ProstateKey,
} from '../../clinical/prostate-cases.ts';
import { passagesOf } from '../../clinical/quotes.ts';
import type { ChartDocument, Review } from '../../clinical/record.ts';
import { decideScreening, type Screening } from '../../clinical/screening/decision.ts';
import {
  describeRule,
  explainScreening,
  MISSING_FACTS,
  type Explanation,
} from '../../clinical/screening/explain.ts';
import type { Guideline } from '../../clinical/screening/guidelines.ts';
import { boundsOf, type Statement } from '../../clinical/smoking/statements.ts';
import type { Source } from '../../clinical/source.ts';
import type { FindingKey } from '../../extract/findings.ts';
import { listMissedKeys } from '../../pipeline/missed-findings.ts';
import type { Visit } from '../../pipeline/visit/index.ts';
import { explainFlagged, explainGaps } from '../cards/gaps.ts';
import { nameSpecimen } from '../cards/prostate.ts';
import { toFindingViews, toReviewView } from './finding-view.ts';
import type { LineView, MissedView, Opens, PatientView, StatementView } from './patient-schema.ts';

/** The document behind a value. A corrected value leads to the document that was corrected. */
type Opener = (source: Source, key?: FindingKey) => Opens | undefined;

export function toPatientView(visit: Visit, guideline: Guideline, today: Day): PatientView {
  const { standing, isPartial } = visit;
  const screening = decideScreening(standing, { guideline, today, isPartial });
  const { age, history, statements } = screening;
  const shown = new Set(standing.documents.map(({ reference }) => reference));
  const reviews = latestReviews(standing.corrections).filter(({ reference }) =>
    shown.has(reference),
  );
  const entered = new Set(
    standing.corrections.filter(({ action }) => action === 'enter').map(({ id }) => id),
  );
  const cases = listProstateCases(standing);
  const open: Opener = ({ type, reference }, key) =>
    type === 'document' ? { reference, key } : reviews.find(({ id }) => id === reference);
  return {
    ...standing.demographics,
    age,
    today,
    isReading: visit.isListing || standing.documents.some(({ state }) => state === 'unread'),
    screening: toScreeningView(screening, visit, open),
    smoking: {
      statements: statements
        .map((statement) => toStatementView(statement, open, entered))
        .reverse(),
      packYears: history.packYears?.low,
      quit: history.lastSmoked.quits.at(-1),
    },
    prostate: cases.map((each) => toCaseView(each, open)).reverse(),
    otherReports: listOtherReports(standing.documents, cases),
    reviews: reviews.map(toListedReview).reverse(),
  };
}

function toScreeningView(
  screening: Screening,
  visit: Visit,
  open: Opener,
): PatientView['screening'] {
  const { outcome, guideline, missing, statements } = screening;
  // As on the cards: while an exclusion may have been missed, there is no decision.
  const isUnchecked = outcome !== 'excluded' && visit.unchecked.length > 0;
  const lines = [
    ...explainScreening(screening),
    ...explainFlagged(statements),
    ...explainGaps(visit),
  ];
  return {
    outcome: isUnchecked ? 'unchecked' : outcome,
    guideline: guideline.name,
    rule: describeRule(guideline),
    minPackYears: guideline.minPackYears,
    missing: isUnchecked ? visit.unchecked : missing.map((fact) => MISSING_FACTS[fact]),
    lines: lines.map((line) => toLineView(line, open)),
  };
}

function toLineView({ citations, ...line }: Explanation, open: Opener): LineView {
  return {
    ...line,
    citations: citations.map(({ source, keys, words }) => {
      // The quit date is what a line on a former smoker turns on.
      const key = keys.find((each) => each === 'quitDate' || each === 'quitAge') ?? keys[0];
      return { origin: source, words, opens: open(source, key) };
    }),
  };
}

function toStatementView(
  statement: Statement,
  open: Opener,
  entered: ReadonlySet<string>,
): StatementView {
  const { source, findings } = statement;
  const { packYears, packsPerDay, currentPacksPerDay: now } = findings;
  // One phrase often gives both rates, and a verdict on the first settles the second.
  const isRepeated = now?.value === packsPerDay?.value && !now?.needsReview;
  const views = toFindingViews(
    isRepeated ? { ...findings, currentPacksPerDay: undefined } : findings,
  );
  return {
    id: source.reference,
    isEntered: entered.has(source.reference),
    origin: source,
    words: cite(statement, ...FINDING_KEYS).words,
    values: views.map((view) => ({ ...view, opens: open(source, view.key) })),
    packYears: packYears?.value && !packYears.needsReview ? boundsOf(packYears).low : undefined,
  };
}

function toCaseView(
  { key, specimen, date, findings, sources, reports }: ProstateCase,
  open: Opener,
): PatientView['prostate'][number] {
  const values = toFindingViews(findings).map((view) => {
    const source = sources[view.key as ProstateKey];
    return { ...view, words: passagesOf(view.evidence), opens: source && open(source, view.key) };
  });
  const missed = reports
    .slice(-1)
    .flatMap(({ reference }) => toMissedView(reference, listMissedKeys(findings)));
  return { key, title: nameSpecimen(specimen), date, values, missed };
}

function listOtherReports(
  documents: readonly ChartDocument[],
  cases: readonly ProstateCase[],
): PatientView['otherReports'] {
  const inCases = new Set(cases.flatMap(({ reports }) => reports));
  return documents
    .filter((each) => each.kind === 'pathology' && each.state === 'read' && !inCases.has(each))
    .sort((a, b) => compareDates(b.date, a.date))
    .map(({ reference, title, date, findings, kind }) => ({
      reference,
      title,
      date,
      missed: toMissedView(reference, listMissedKeys(findings, kind)),
    }));
}

function toMissedView(reference: string, keys: readonly FindingKey[]): MissedView {
  return keys.map((key) => ({ label: FINDING_LABELS[key], opens: { reference, key } }));
}

function toListedReview(review: Review): PatientView['reviews'][number] {
  const { id, key, reference, original } = review;
  return {
    ...toReviewView(review),
    id,
    label: FINDING_LABELS[key],
    original: formatFinding(key, original),
    opens: { reference, key },
  };
}
