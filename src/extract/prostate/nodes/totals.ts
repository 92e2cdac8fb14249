// How many nodes were examined, and how many hold tumour, over all the parts of a case.
import { toFinding, type Finding, type Span } from '../../finding.ts';
import { Hint, Word } from '../report/kinds.ts';
import { wordsIn } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { withDoubt } from '../review.ts';
import type { Counted } from './counted.ts';
import type { Count } from './counts.ts';
import { doubtAboutGaps } from './gaps.ts';
import type { NodeStatement } from './node-statement.ts';
import { isOnePlace, partOf, placesIn } from './parts.ts';
import { doubtAboutRepeats } from './repeats.ts';

const SUMS_UP =
  /total|in all\b|all parts|overall|altogether|combined|status|\bsee (?!comment|note)/i;
const MAY_BE_TOTAL = 'One line on the nodes may be a part, or the total of the others.';
const MOST_QUOTES = 6;

export function evidenceOf(statements: readonly NodeStatement[]): Span[] {
  const spans: Span[] = [];
  for (let index = 0; index < statements.length && index < MOST_QUOTES; index++) {
    const { evidence } = statements[index] as NodeStatement;
    for (let each = 0; each < evidence.length; each++) spans.push(evidence[each] as Span);
  }
  return spans;
}

/** Its own words, or its part's label, name one side or one group of nodes. */
function isOfOnePlace(report: Report, { passage }: NodeStatement): boolean {
  return isOnePlace(partOf(report, passage).places);
}

/** "Total" as the first count under "Left nodes" is only that side's. */
function saysItIsTotal(
  report: Report,
  statement: NodeStatement,
  all: readonly NodeStatement[],
): boolean {
  const { passage } = statement;
  const words = wordsIn(report.text, passage);
  if (!(passage.hints & Hint.nCode || SUMS_UP.test(words)) || isOnePlace(placesIn(words)))
    return false;
  const { opener, places } = partOf(report, passage);
  return (
    !isOnePlace(places) ||
    all.some((other) => other.passage.index >= opener.index && other.passage.index < passage.index)
  );
}

/** What a line is, when its count equals the sum of the others. */
function roleOf(
  report: Report,
  statement: NodeStatement,
  all: readonly NodeStatement[],
): 'total' | 'likelyTotal' | 'likelyPart' | 'part' {
  if (saysItIsTotal(report, statement, all)) return 'total';
  const { passage } = statement;
  const { isListed, places } = partOf(report, passage);
  if (isOnePlace(places)) return 'part';
  const others = all.filter((other) => other !== statement);
  if (others.every((other) => other.passage.section !== passage.section)) return 'total';
  if (isListed) return others.length === 1 ? 'part' : 'likelyPart';
  // Counts of positive nodes are small, and often equal by chance.
  if (statement.examined === undefined) return 'likelyPart';
  return others.length > 1 && others.every((other) => isOfOnePlace(report, other))
    ? 'total'
    : 'likelyTotal';
}

/** A line that calls itself the total, but is not the sum of the others. */
function statesAnotherTotal(report: Report, all: readonly NodeStatement[]): boolean {
  return all.some(
    (one) =>
      one.passage.words & (Word.count | Word.all | Word.overall) && saysItIsTotal(report, one, all),
  );
}

function sumOrTotal(
  report: Report,
  counted: readonly NodeStatement[],
  count: Count,
): Finding<number> {
  const stated = (one: NodeStatement): Finding<number> =>
    toFinding(one[count] ?? 0, 'stated', one.evidence);
  if (counted.length === 1) return stated(counted[0] as NodeStatement);
  // A field gives one count alone; a part is told from a total by the nodes that it examines.
  const measure = counted[0]?.isField ? count : 'examined';
  let sum = 0;
  let half = 0;
  for (const statement of counted) {
    sum += statement[count] ?? 0;
    half += (statement[measure] ?? 0) / 2;
  }
  const rivals = half > 0 ? counted.filter((statement) => statement[measure] === half) : [];
  const roles = rivals.map((rival) => roleOf(report, rival, counted));
  const total = rivals[roles.indexOf('total')];
  if (total) return stated(total);
  const likely = rivals[roles.indexOf('likelyTotal')];
  if (likely?.[count]) return withDoubt(stated(likely), MAY_BE_TOTAL);
  if (sum === 0) return toFinding(sum, 'derived', evidenceOf(counted));
  const contributing = counted.filter((statement) => statement[count]);
  const finding = toFinding(sum, 'derived', evidenceOf(contributing));
  const mayRepeat =
    contributing.length > 1 &&
    (roles.includes('likelyPart') || statesAnotherTotal(report, counted));
  return withDoubt(finding, mayRepeat ? MAY_BE_TOTAL : undefined);
}

function addUp(
  report: Report,
  counted: readonly NodeStatement[],
  count: Count,
): Finding<number> | undefined {
  if (counted.length === 0) return undefined;
  const finding = sumOrTotal(report, counted, count);
  return finding.value > 0 ? withDoubt(finding, doubtAboutRepeats(report, counted)) : finding;
}

const giving = (statements: readonly NodeStatement[], count: Count): NodeStatement[] =>
  statements.filter((statement) => statement[count] !== undefined);

/** `statements` are all that were read, counted or not. */
export function readCount(
  report: Report,
  statements: readonly NodeStatement[],
  counted: Counted,
  count: Count,
): Finding<number> | undefined {
  const fields = giving(counted.fields, count);
  const parts = giving(counted.parts, count);
  const byField = addUp(report, fields, count);
  const byPart = addUp(report, parts, count);
  if (byField && byPart) {
    // Two readings that agree leave no gap.
    if (byField.value === byPart.value) return byField.needsReview ? byPart : byField;
    const doubt = `The checklist counts ${byField.value} nodes ${count}, but the parts add up to ${byPart.value}.`;
    return withDoubt(byField, doubt);
  }
  const finding = byField ?? byPart;
  // No count is needed to say that no node is positive.
  if (!finding?.value) return finding;
  return withDoubt(finding, doubtAboutGaps(report, statements, byField ? fields : parts, count));
}
