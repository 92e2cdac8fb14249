import { add } from '../../../text/amount.ts';
import { flagForReview } from '../../finding.ts';
import { factsOf, type Fact, type FactOf, type RateTime } from '../facts.ts';
import type { QuantityFinding, SmokingStatus, TobaccoFindings } from '../findings.ts';
import { toQuantity } from './evidence.ts';
import { measureExposure, SCREENING_THRESHOLD, type Exposure } from './exposure.ts';
import { bestDated, finalQuits, toQuitDate } from './quit.ts';
import type { Timeline } from './timeline.ts';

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
function statedTotal(facts: readonly Fact[]): QuantityFinding | undefined {
  const totals = factsOf(facts, 'total').sort(
    (one, other) => other.amount.value - one.amount.value,
  );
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
function addedTotals(facts: readonly Fact[]): QuantityFinding | undefined {
  const [first, second, third] = factsOf(facts, 'total');
  if (!first || !second?.further || third) return undefined;
  const spans = [first.span, second.span];
  return toQuantity({ amount: add(first.amount, second.amount), spans }, 'derived');
}

function computedTotal({ packYears, doubt }: Exposure): QuantityFinding | undefined {
  if (!packYears || packYears.amount.value <= 0) return undefined;
  const finding = toQuantity(packYears, 'derived');
  return doubt ? flagForReview(finding, doubt) : finding;
}

function rateAt(facts: readonly Fact[], ...times: RateTime[]): FactOf<'rate'> | undefined {
  return factsOf(facts, 'rate').findLast(({ when }) => times.includes(when));
}

function presentRate(facts: readonly Fact[]): FactOf<'rate'> | undefined {
  const rate = rateAt(facts, 'now', 'changed') ?? rateAt(facts, 'unsaid');
  const isOver = facts.some((fact) => fact.clause === rate?.clause && fact.kind === 'end');
  const cutSince =
    rate?.when === 'unsaid' &&
    facts.some((fact) => fact.kind === 'change' && fact.clause > rate.clause);
  return isOver || cutSince ? undefined : rate;
}

/** Every number and date of a patient who smokes or has smoked. */
export function resolveQuantities(
  facts: readonly Fact[],
  status: SmokingStatus,
  timeline: Timeline,
): TobaccoFindings {
  const smokesNow = status === 'current';
  const quits = smokesNow ? [] : finalQuits(facts);
  const dated = bestDated(quits);
  const [start] = factsOf(facts, 'start');
  const quit = (start?.age && quits.find(({ age }) => age)) ?? dated ?? quits[0];
  const exposure = measureExposure({
    facts,
    timeline,
    end: smokesNow ? 'today' : quit,
  });
  const { years } = exposure;
  const now = smokesNow ? presentRate(facts) : undefined;
  const usual =
    rateAt(facts, 'average') ??
    factsOf(facts, 'rate').find(({ when }) => when !== 'changed') ??
    rateAt(facts, 'changed');

  const quantities: Quantities = {
    packYears: addedTotals(facts) ?? statedTotal(facts) ?? computedTotal(exposure),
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
  const given: Record<string, unknown> = {};
  for (const key in quantities) {
    const finding = quantities[key as keyof Quantities];
    if (finding) given[key] = finding;
  }
  return given;
}
