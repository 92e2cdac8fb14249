import { add, atLeast, multiply, subtract } from '../../../text/amount.ts';
import { factsOf, type Fact, type FactOf } from '../facts.ts';
import type { Supported } from './evidence.ts';
import type { Point, Timeline } from './timeline.ts';

type Rate = FactOf<'rate'>;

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

/** A stretch of life at one rate, with whatever its own clause says of its length. */
interface Period {
  readonly rate: Rate;
  readonly duration?: FactOf<'duration'> | undefined;
  readonly start?: Point | undefined;
  readonly end?: Point | undefined;
}

/** A lower bound from part of a life is worth giving only once it settles eligibility. */
const SCREENING_THRESHOLD = 20;

const MOST_PERIODS = 20;
const LOW_RATE = 0.25;
const ONLY_PRESENT_RATE =
  'The note gives only the present rate, and the earlier rate may have been higher.';

function supported({ amount, span }: FactOf<'duration' | 'rate' | 'break'>): Supported {
  return { amount, spans: [span] };
}

function combine(operation: typeof add, one: Supported, other: Supported): Supported {
  return { amount: operation(one.amount, other.amount), spans: [...one.spans, ...other.spans] };
}

function sum(parts: readonly Supported[]): Supported | undefined {
  return parts.length === 0 ? undefined : parts.reduce((total, part) => combine(add, total, part));
}

/**
 * A time belongs to the nearest rate before it in its clause, else to the first after.
 * Among several rates, a clause that holds only a time ("1990-2000:") heads the next.
 */
function toPeriods(facts: readonly Fact[]): Period[] {
  const owned = new Map<Rate, Fact[]>();
  const hasSeveral = factsOf(facts, 'rate').length > 1;
  const withStatus = new Set(factsOf(facts, 'status').map(({ clause }) => clause));
  let [rate, waiting]: [Rate | undefined, Fact[]] = [undefined, []];
  for (const fact of facts) {
    if (fact.kind === 'rate') {
      const heads = ({ clause, sentence }: Fact): boolean =>
        clause === fact.clause ||
        (hasSeveral && sentence === fact.sentence && !withStatus.has(clause));
      rate = fact as Rate;
      owned.set(fact as Rate, waiting.filter(heads));
      waiting = [];
    } else if (rate && (rate.clause === fact.clause || ('tied' in fact && fact.tied)))
      owned.get(rate)?.push(fact);
    else waiting.push(fact);
  }
  return [...owned].map(([rate, own]) => ({
    rate,
    duration: factsOf(own, 'duration')[0],
    start: factsOf(own, 'start', 'change')[0],
    end: factsOf(own, 'end')[0],
  }));
}

function breaksOf({ facts, timeline, end }: History): Supported[] {
  const breaks = factsOf(facts, 'break').map(supported);
  let quit: FactOf<'quit' | 'end'> | undefined;
  for (const fact of factsOf(facts, 'quit', 'end', 'relapse', 'start')) {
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
  const [start] = factsOf(history.facts, 'start');
  const whole = start && history.end && history.timeline.yearsBetween(start, history.end);
  const off = whole && sum(breaksOf(history));
  return whole && off ? combine(subtract, whole, off) : whole;
}

function lengthOf(
  periods: readonly Period[],
  index: number,
  history: History,
): Supported | undefined {
  const [previous, period, next] = [periods[index - 1], periods[index], periods[index + 1]];
  if (period?.duration) return supported(period.duration);
  const start = period?.start ?? (previous ? previous.end : factsOf(history.facts, 'start')[0]);
  const end = period?.end ?? (next ? next.start : history.end);
  return start && end && start !== end ? history.timeline.yearsBetween(start, end) : undefined;
}

function atOneRate({ rate, duration, start, end }: Period, history: History): Exposure {
  const { facts } = history;
  const statedFact = duration ?? factsOf(facts, 'duration')[0];
  const isOnlySpell = factsOf(facts, 'end').length === 1;
  const ownSpan =
    start && end && isOnlySpell ? history.timeline.yearsBetween(start, end) : undefined;
  const span = statedFact ? supported(statedFact) : (ownSpan ?? lifeSpan(history));
  const years = span && { ...span, stated: statedFact !== undefined };
  const isOwn = duration !== undefined || start !== undefined;
  // Today's rate says nothing of earlier years, and those who have cut down say "currently".
  const mayDiffer =
    facts.some(({ kind }) => kind === 'varied') ||
    (rate.when === 'now' && rate.amount.value <= LOW_RATE);
  if (rate.when === 'changed') {
    const whole = factsOf(facts, 'duration').find((fact) => fact !== duration);
    if (whole) return { years: { ...supported(whole), stated: true } };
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
  const years = length && { ...length, stated: loose !== undefined };
  if (!total || isComplete) return { years, packYears: total };
  const isTelling = lengths[0] !== undefined || total.amount.low >= SCREENING_THRESHOLD;
  return {
    years,
    packYears: isTelling
      ? { ...total, amount: { ...atLeast(total.amount.low), value: total.amount.value } }
      : undefined,
  };
}

function hasTime({ duration, start, end }: Period): boolean {
  return Boolean(duration ?? start ?? end);
}

function restates(period: Period, earlier: Period): boolean {
  if (period.rate.amount.value !== earlier.rate.amount.value) return false;
  if (!hasTime(period) || !hasTime(earlier)) return true;
  const { duration } = period;
  return (
    duration !== undefined &&
    !duration.further &&
    duration.amount.value === earlier.duration?.amount.value
  );
}

/** A note often repeats itself, so periods are added up only within the first passage to time one. */
function distinctPeriods(facts: readonly Fact[]): Period[] {
  const all = toPeriods(facts).slice(0, MOST_PERIODS);
  const passage = all.find(hasTime)?.rate.passage;
  const periods: Period[] = [];
  for (const period of all) {
    const twin = periods.findIndex((earlier) => restates(period, earlier));
    if (twin >= 0 && hasTime(period)) periods[twin] = period;
    else if (twin < 0 && (period.rate.passage === passage || !hasTime(period)))
      periods.push(period);
  }
  return periods;
}

/** The years smoked, and the pack-years that the rates and times add up to. */
export function measureExposure(history: History): Exposure {
  const periods = distinctPeriods(history.facts);
  const only =
    periods.length === 1 ? periods[0] : periods.find(({ rate }) => rate.when === 'average');
  if (only) return atOneRate(only, history);
  if (periods.length > 1) return atSeveralRates(periods, history);
  const [duration] = factsOf(history.facts, 'duration');
  const span = duration ? supported(duration) : lifeSpan(history);
  return { years: span && { ...span, stated: duration !== undefined } };
}
