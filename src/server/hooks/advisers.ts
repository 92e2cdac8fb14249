import type { FhirResource } from 'fhir/r4.js';
import { earliestOf, type Day } from '../../clinical/calendar.ts';
import { decideScreening, type Screening } from '../../clinical/screening/decision.ts';
import type { Guideline } from '../../clinical/screening/guidelines.ts';
import { findDraftedCts } from '../../fhir/orders.ts';
import type { Visit } from '../../pipeline/visit/index.ts';
import type { Advice } from '../cards/card.ts';
import { cessationAdvice } from '../cards/cessation.ts';
import { orderAdvice } from '../cards/order.ts';
import { prostateAdvice } from '../cards/prostate.ts';
import { screeningAdvice } from '../cards/screening.ts';
import type { Topic } from '../cards/topics.ts';
import { HttpError } from '../http-error.ts';
import type { HookRequest } from './request.ts';

export interface Consultation {
  readonly visit: Visit;
  readonly context: HookRequest['context'];
  readonly guideline: Guideline;
  readonly today: Day;
}

export interface Adviser {
  readonly topics: readonly Topic[];
  /** Throws a 412 when the chart was out of reach, so that silence always means "no card". */
  readonly advise: (consultation: Consultation) => Advice | undefined;
}

const SCREENING: Adviser = {
  topics: ['screeningDue', 'smokingHistoryNeeded'],
  advise(consultation) {
    const screening = decide(consultation);
    requireExclusions(screening, consultation.visit);
    return screeningAdvice(screening, consultation.visit);
  },
};

export const ADVISERS = {
  'lung-screening': SCREENING,
  'lung-screening-encounter': SCREENING,
  'lung-screening-order': { topics: ['screeningCriteriaNotMet'], advise: checkOrder },
  'tobacco-cessation': {
    topics: ['cessationOffer'],
    advise(consultation) {
      const { visit, today } = consultation;
      return requireChart(cessationAdvice(decide(consultation), visit, today), visit);
    },
  },
  'prostate-pathology': {
    topics: ['prostateSummary'],
    advise: ({ visit }) => requireChart(prostateAdvice(visit), visit),
  },
} satisfies Record<string, Adviser>;

function decide({ visit: { standing, isPartial }, guideline, today }: Consultation): Screening {
  return decideScreening(standing, { guideline, today, isPartial });
}

function checkOrder(consultation: Consultation): Advice | undefined {
  const { visit, context } = consultation;
  const resources = (context.draftOrders?.entry ?? []).flatMap(({ resource }) => resource ?? []);
  const drafts = findDraftedCts(resources as FhirResource[], context.patientId);
  if (drafts.length === 0) return undefined;
  // An EHR may already have saved the draft, which is then no earlier order.
  const facts = visit.standing.facts.filter((fact) =>
    drafts.every(({ reference }) => reference !== fact.reference),
  );
  const standing = { ...visit.standing, facts };
  const screening = decide({ ...consultation, visit: { ...visit, standing } });
  const advice = orderAdvice(screening, visit, earliestOf(drafts.map((each) => each.plannedFor)));
  if (!advice || visit.unchecked.includes('Patient')) requireLists(visit.unchecked);
  return advice;
}

/** One exclusion that is known settles the matter, whatever else could not be checked. */
function requireExclusions({ exclusions }: Screening, { unchecked }: Visit): void {
  if (exclusions.length === 0 || unchecked.includes('Patient')) requireLists(unchecked);
}

function requireChart(advice: Advice | undefined, visit: Visit): Advice | undefined {
  if (visit.unchecked.includes('Patient')) requireLists(['Patient']);
  if (!advice) requireLists(visit.failed);
  return advice;
}

function requireLists(missing: readonly string[]): void {
  if (missing.length === 0) return;
  throw new HttpError(
    412,
    `Neither the prefetch nor the FHIR server gave what this service needs: ${missing.join(', ')}.`,
  );
}
