import type { Coding } from 'fhir/r4.js';

export const TOPIC_SYSTEM = 'urn:gleaner:card-topic';
const REASON_SYSTEM = 'urn:gleaner:override-reason';

interface Reason {
  readonly display: string;
  /** How long the override keeps the card away from the patient's chart. */
  readonly days: number;
}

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

const DECLINED: Reason = { display: 'Patient declined', days: A_ROUND };
const NOT_FIT: Reason = { display: 'Not fit for treatment', days: 2 * A_ROUND };
const HISTORY_WRONG: Reason = { display: 'The smoking history is wrong', days: A_QUARTER };

const RULES = {
  screeningDue: {
    display: 'Lung cancer screening is due',
    reasons: {
      declined: DECLINED,
      doneElsewhere: { display: 'Done elsewhere', days: A_ROUND },
      notFit: NOT_FIT,
      historyWrong: HISTORY_WRONG,
    },
  },
  smokingHistoryNeeded: {
    display: 'A smoking history is needed',
    reasons: {
      cannotAsk: { display: 'Cannot ask today', days: 7 },
      declined: DECLINED,
      notFit: NOT_FIT,
    },
  },
  screeningCriteriaNotMet: {
    display: 'Screening criteria are not met',
    // The next order deserves its own check.
    reasons: {
      historyWrong: { display: 'The smoking history is wrong', days: 7 },
      clinicalJudgement: { display: 'Ordering on clinical judgement', days: 7 },
    },
  },
  cessationOffer: {
    display: 'Offer help to quit smoking',
    reasons: {
      offered: { display: 'Already offered, or in treatment', days: A_QUARTER },
      declined: { display: 'Not ready to quit', days: 2 * A_QUARTER },
      historyWrong: HISTORY_WRONG,
    },
  },
  prostateSummary: {
    display: 'Prostate pathology summary',
    reasons: { seen: { display: 'Already seen', days: A_QUARTER } },
  },
} satisfies Record<string, TopicRules>;

export type Topic = keyof typeof RULES;
export const TOPICS: Readonly<Record<Topic, TopicRules>> = RULES;

export function overrideCodings(topic: Topic): Coding[] {
  return Object.entries(TOPICS[topic].reasons).map(([code, { display, days }]) => ({
    system: REASON_SYSTEM,
    code,
    display: `${display} (hide for ${formatDays(days)})`,
  }));
}

export function isTopic(code: string): code is Topic {
  return Object.hasOwn(TOPICS, code);
}

/** Gives nothing for a reason of the EHR's own. */
export function findReason(topic: Topic, code: string): Reason | undefined {
  const { reasons } = TOPICS[topic];
  return Object.hasOwn(reasons, code) ? reasons[code] : undefined;
}

export function silentDays(topic: Topic, reason = ''): number {
  return findReason(topic, reason)?.days ?? UNEXPLAINED_DAYS;
}

function formatDays(days: number): string {
  return days < A_ROUND ? `${days} days` : `${(days / A_ROUND) * 12} months`;
}
