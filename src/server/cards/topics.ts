import type { Coding } from 'fhir/r4.js';

export const TOPIC_SYSTEM = 'urn:gleaner:card-topic';
const REASON_SYSTEM = 'urn:gleaner:override-reason';

/** How long an override keeps a card away from a patient's chart. */
type Reason = readonly [display: string, silentDays: number];

interface TopicRules {
  readonly display: string;
  readonly reasons: Readonly<Record<string, Reason>>;
}

/** Screening is yearly, so a refusal or an outside scan settles one round. */
const A_ROUND = 365;
/** Time to correct the history, after which a card that still stands is worth another look. */
const A_QUARTER = 90;
/** An override without a reason means "not now". */
const UNEXPLAINED_DAYS = 30;

const DECLINED: Reason = ['Patient declined', A_ROUND];
const NOT_FIT: Reason = ['Not fit for treatment', 2 * A_ROUND];
const HISTORY_WRONG: Reason = ['The smoking history is wrong', A_QUARTER];

const RULES = {
  screeningDue: {
    display: 'Lung cancer screening is due',
    reasons: {
      declined: DECLINED,
      doneElsewhere: ['Done elsewhere', A_ROUND],
      notFit: NOT_FIT,
      historyWrong: HISTORY_WRONG,
    },
  },
  smokingHistoryNeeded: {
    display: 'A smoking history is needed',
    reasons: { cannotAsk: ['Cannot ask today', 7], declined: DECLINED, notFit: NOT_FIT },
  },
  screeningCriteriaNotMet: {
    display: 'Screening criteria are not met',
    // The next order deserves its own check.
    reasons: {
      historyWrong: ['The smoking history is wrong', 7],
      clinicalJudgement: ['Ordering on clinical judgement', 7],
    },
  },
  cessationOffer: {
    display: 'Offer help to quit smoking',
    reasons: {
      offered: ['Already offered, or in treatment', A_QUARTER],
      declined: ['Not ready to quit', 2 * A_QUARTER],
      historyWrong: HISTORY_WRONG,
    },
  },
  prostateSummary: {
    display: 'Prostate pathology summary',
    reasons: { seen: ['Already seen', A_QUARTER] },
  },
} satisfies Record<string, TopicRules>;

export type Topic = keyof typeof RULES;
export const TOPICS: Readonly<Record<Topic, TopicRules>> = RULES;

export function overrideCodings(topic: Topic): Coding[] {
  return Object.entries(TOPICS[topic].reasons).map(([code, [display, days]]) => ({
    system: REASON_SYSTEM,
    code,
    display: `${display} (hide for ${formatDays(days)})`,
  }));
}

/** An EHR may send a reason of its own, which counts as none. */
export function silentDays(topic: Topic, reason: string | undefined): number {
  const known = Object.entries(TOPICS[topic].reasons).find(([code]) => code === reason);
  return known?.[1][1] ?? UNEXPLAINED_DAYS;
}

function formatDays(days: number): string {
  return days < A_ROUND ? `${days} days` : `${(days / A_ROUND) * 12} months`;
}
