import { add, atLeast, multiply, subtract } from '../../../text/amount.ts';
import { factsOf, factsOfAny, firstOf, type Fact, type FactOf } from '../facts.ts';
import type { Supported } from './evidence.ts';
import { distinctPeriods, MOST_PERIODS, type Period } from './periods.ts';
import type { Point, Timeline } from './timeline.ts';

/** The facts of a note, with what is needed to measure time between them. */
export interface History {
  readonly facts: readonly Fact[];
  readonly timeline: Timeline;
  /** When smoking ended: today, the quit, or not known. */
  readonly end: Point | undefined;
}

export interface Exposure {
  readonly years?: (Supported & { readonly stated: boolean }) | undefined;
  readonly packYears?: Supported | undefined;
  /** Why a person should check the pack-years. */
  readonly doubt?: string | undefined;
}

/** A lower bound from part of a life is worth giving only once it settles eligibility. */
export const SCREENING_THRESHOLD = 20;

const LOW_RATE = 0.25;
const ONLY_PRESENT_RATE =
  'The note gives only the present rate, and the earlier rate may have been higher.';

function supported({ amount, span }: FactOf<'duration' | 'rate' | 'break'>): Supported {
  return { amount, spans: [span] };
}

function asYears(length: Supported | undefined, stated: boolean): Exposure['years'] {
  return length && { amount: length.amount, spans: length.spans, stated };
}

function combine(operation: typeof add, one: Supported, other: Supported): Supported {
  return { amount: operation(one.amount, other.amount), spans: [...one.spans, ...other.spans] };
}

function sum(parts: readonly Supported[]): Supported | undefined {
  return parts.length === 0 ? undefined : parts.reduce((total, part) => combine(add, total, part));
}

function breaksOf({ facts, timeline, end }: History): Supported[] {
  const breaks = factsOf(facts, 'break').map(supported);
  let quit: FactOf<'quit' | 'end'> | undefined;
  for (const fact of factsOfAny(facts, ['quit', 'end', 'relapse', 'start'])) {
    if (fact === end) continue;
    if (fact.kind === 'quit' || fact.kind === 'end') {
      if (fact.lasted) breaks.push({ amount: fact.lasted, spans: [fact.span] });
      quit = fact.lasted ? undefined : (fact as FactOf<'quit' | 'end'>);
    } else if (quit) {
      const gap = timeline.yearsBetween(quit, fact);
      if (gap?.amount.value) breaks.push(gap);
      quit = undefined;
    }
  }
  return breaks;
}

/** The years from first to last cigarette, without the breaks. */
function lifeSpan(history: History): Supported | undefined {
  const start = firstOf(history.facts, 'start');
  const whole = start && history.end && history.timeline.yearsBetween(start, history.end);
  const off = whole && sum(breaksOf(history));
  return whole && off ? combine(subtract, whole, off) : whole;
}

/** "Ten years, and after a break another five". */
function withFurther(first: FactOf<'duration'>, facts: readonly Fact[]): Supported {
  return factsOf(facts, 'duration')
    .filter(
      ({ further, passage, clause }) =>
        further && passage === first.passage && clause > first.clause,
    )
    .slice(0, MOST_PERIODS)
    .reduce((total, fact) => combine(add, total, supported(fact)), supported(first));
}

function lengthOf(
  periods: readonly Period[],
  index: number,
  history: History,
): Supported | undefined {
  const [previous, period, next] = [periods[index - 1], periods[index], periods[index + 1]];
  if (period?.duration) return supported(period.duration);
  const start = period?.start ?? (previous ? previous.end : firstOf(history.facts, 'start'));
  const end = period?.end ?? (next ? next.start : history.end);
  return start && end && start !== end ? history.timeline.yearsBetween(start, end) : undefined;
}

function atOneRate({ rate, duration, start, end }: Period, history: History): Exposure {
  const { facts } = history;
  const statedFact = duration ?? firstOf(facts, 'duration');
  const isOnlySpell = start && end && factsOf(facts, 'end').length === 1;
  const ownSpan = isOnlySpell ? history.timeline.yearsBetween(start, end) : undefined;
  const span = statedFact ? withFurther(statedFact, facts) : (ownSpan ?? lifeSpan(history));
  const years = asYears(span, statedFact !== undefined);
  const isOwn = duration !== undefined || start !== undefined;
  // Today's rate says nothing of earlier years, and those who have cut down say "currently".
  const mayDiffer =
    facts.some(({ kind }) => kind === 'varied') ||
    (rate.when === 'now' && rate.amount.value <= LOW_RATE);
  if (rate.when === 'changed') {
    const whole = factsOf(facts, 'duration').find((fact) => fact !== duration);
    if (whole) return { years: asYears(supported(whole), true) };
    return duration ? {} : { years };
  }
  if (!years || (mayDiffer && !isOwn && rate.when !== 'average' && rate.when !== 'past'))
    return { years };
  const doubt =
    !isOwn && rate.when === 'now' && rate.amount.value <= 2 * LOW_RATE
      ? ONLY_PRESENT_RATE
      : undefined;
  return { years, packYears: combine(multiply, supported(rate), years), doubt };
}

function atSeveralRates(told: readonly Period[], history: History): Exposure {
  // "Half a pack now, down from two" tells the later period first.
  const isPresent = ({ rate }: Period): boolean =>
    rate.when !== 'past' && told.at(-1)?.rate.when === 'past' && rate.when !== 'average';
  const isReversed = history.end === 'today' && told[0] !== undefined && isPresent(told[0]);
  const periods = isReversed ? [...told.slice(1), ...told.slice(0, 1)] : told;
  const lengths = periods.map((_, index) => lengthOf(periods, index, history));
  const loose = factsOf(history.facts, 'duration').find((fact) =>
    periods.every(({ duration }) => duration !== fact),
  );
  const whole = loose ? supported(loose) : lifeSpan(history);
  const known = sum(lengths.filter((length) => length !== undefined));
  const gap = lengths.indexOf(undefined);
  if (
    whole &&
    known &&
    gap >= 0 &&
    gap === lengths.lastIndexOf(undefined) &&
    whole.amount.value > known.amount.value
  ) {
    lengths[gap] = combine(subtract, whole, known);
  }
  const isComplete = !lengths.includes(undefined);
  const parts = periods.flatMap(({ rate }, index) => {
    const length = lengths[index];
    return length ? [combine(multiply, supported(rate), length)] : [];
  });
  const total = sum(parts);
  const length = whole ?? (lengths[0] && known);
  const years = asYears(length, loose !== undefined);
  if (!total || isComplete) return { years, packYears: total };
  const isTelling = lengths[0] !== undefined || total.amount.low >= SCREENING_THRESHOLD;
  return {
    years,
    packYears: isTelling
      ? { ...total, amount: { ...atLeast(total.amount.low), value: total.amount.value } }
      : undefined,
  };
}

/** The years smoked, and the pack-years that the rates and times add up to. */
export function measureExposure(history: History): Exposure {
  const periods = firstOf(history.facts, 'rate') ? distinctPeriods(history.facts) : [];
  const only =
    periods.length === 1 ? periods[0] : periods.find(({ rate }) => rate.when === 'average');
  if (only) return atOneRate(only, history);
  if (periods.length > 1) return atSeveralRates(periods, history);
  const duration = firstOf(history.facts, 'duration');
  const span = duration ? withFurther(duration, history.facts) : lifeSpan(history);
  return { years: asYears(span, duration !== undefined) };
}
