import { add } from '../../../text/amount.ts';
import { flagForReview } from '../../finding.ts';
import { factsOf, firstOf, type Fact, type FactOf, type RateTime } from '../facts.ts';
import type { QuantityFinding, StatusFinding, TobaccoFindings } from '../findings.ts';
import { toQuantity } from './evidence.ts';
import { measureExposure, SCREENING_THRESHOLD, type Exposure } from './exposure.ts';
import { bestDated, finalQuits, toQuitDate } from './quit.ts';
import type { Timeline } from './timeline.ts';

type Rate = FactOf<'rate'>;
type Quantities = { -readonly [Key in keyof TobaccoFindings]: TobaccoFindings[Key] | undefined };

const TWO_TOTALS = 'The note gives different pack-year totals.';

function stated(fact: FactOf<'total' | 'rate'> | undefined): QuantityFinding | undefined {
  return fact && toQuantity({ amount: fact.amount, spans: [fact.span] }, 'stated');
}

function statedAge(
  facts: readonly FactOf<'start' | 'quit' | 'end'>[],
): QuantityFinding | undefined {
  const fact = facts.find(({ age }) => age);
  return fact?.age && toQuantity({ amount: fact.age, spans: [fact.span] }, 'stated');
}

/** The highest stands. Another that would change the screening decision calls for a look. */
function statedTotal(all: readonly FactOf<'total'>[]): QuantityFinding | undefined {
  if (all.length < 2) return stated(all[0]);
  const totals = all.toSorted((one, other) => other.amount.value - one.amount.value);
  const [highest, lowest] = [totals[0], totals.at(-1)];
  const finding = stated(highest);
  if (!finding || !highest || !lowest || highest.passage === lowest.passage) return finding;
  const straddles =
    highest.amount.low >= SCREENING_THRESHOLD &&
    (lowest.amount.high ?? Infinity) < SCREENING_THRESHOLD;
  return straddles
    ? flagForReview({ ...finding, evidence: [highest.span, lowest.span] }, TWO_TOTALS)
    : finding;
}

/** "20 pack-years by 1990, and another 15 pack-years since", with no grand total. */
function addedTotals(totals: readonly FactOf<'total'>[]): QuantityFinding | undefined {
  const { 0: first, 1: second, 2: third } = totals;
  if (!first || !second?.further || third) return undefined;
  const spans = [first.span, second.span];
  return toQuantity({ amount: add(first.amount, second.amount), spans }, 'derived');
}

function computedTotal({ packYears, doubt }: Exposure): QuantityFinding | undefined {
  if (!packYears || packYears.amount.value <= 0) return undefined;
  const finding = toQuantity(packYears, 'derived');
  return doubt ? flagForReview(finding, doubt) : finding;
}

function rateAt(rates: readonly Rate[], ...times: RateTime[]): Rate | undefined {
  return rates.findLast(({ when }) => times.includes(when));
}

function presentRate(rates: readonly Rate[], facts: readonly Fact[]): Rate | undefined {
  const rate = rateAt(rates, 'now', 'changed') ?? rateAt(rates, 'unsaid');
  const isOver = facts.some((fact) => fact.clause === rate?.clause && fact.kind === 'end');
  const cutSince =
    rate?.when === 'unsaid' &&
    facts.some((fact) => fact.kind === 'change' && fact.clause > rate.clause);
  return isOver || cutSince ? undefined : rate;
}

/** The status, with every number and date of a patient who smokes or has smoked. */
export function resolveQuantities(
  facts: readonly Fact[],
  smokingStatus: StatusFinding,
  timeline: Timeline,
): TobaccoFindings {
  const smokesNow = smokingStatus.value === 'current';
  const quits = smokesNow ? [] : finalQuits(facts);
  const dated = bestDated(quits);
  const start = firstOf(facts, 'start');
  const quit = (start?.age && quits.find(({ age }) => age)) ?? dated ?? quits[0];
  const exposure = measureExposure({
    facts,
    timeline,
    end: smokesNow ? 'today' : quit,
  });
  const { years } = exposure;
  const rates = factsOf(facts, 'rate');
  const totals = factsOf(facts, 'total');
  const now = smokesNow ? presentRate(rates, facts) : undefined;
  const usual =
    rateAt(rates, 'average') ??
    rates.find(({ when }) => when !== 'changed') ??
    rateAt(rates, 'changed');

  const quantities: Quantities = {
    packYears: addedTotals(totals) ?? statedTotal(totals) ?? computedTotal(exposure),
    packsPerDay: stated(now ?? usual),
    currentPacksPerDay: stated(now),
    yearsSmoked:
      years && years.amount.value > 0
        ? toQuantity(years, years.stated ? 'stated' : 'derived')
        : undefined,
    quitDate: dated && toQuitDate(dated, quits),
    quitAge: dated ? undefined : statedAge(quits),
    startAge: statedAge(start ? [start] : []),
  };
  const given: Record<string, unknown> = { smokingStatus };
  for (const key in quantities) {
    const finding = quantities[key as keyof Quantities];
    if (finding) given[key] = finding;
  }
  return given;
}
