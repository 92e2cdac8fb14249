// How many nodes were examined, and how many hold tumour, over all the parts of a case.
import { toFinding, type Finding, type Span } from '../../finding.ts';
import { Hint, Term, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { withDoubt } from '../review.ts';
import type { Counted } from './counted.ts';
import type { NodeStatement } from './node-statement.ts';

type Count = 'examined' | 'positive';

const LEFT = /\b(?:left|lt)\b/i;
const RIGHT = /\b(?:right|rt)\b/i;
const ONE_GROUP = /obturator|iliac|hypogastric|sacral|prostatic|aortic|sentinel|anterior/i;
const MOST_QUOTES = 6;

export function evidenceOf(statements: readonly NodeStatement[]): Span[] {
  const spans: Span[] = [];
  for (let index = 0; index < statements.length && index < MOST_QUOTES; index++) {
    const { evidence } = statements[index] as NodeStatement;
    for (let each = 0; each < evidence.length; each++) spans.push(evidence[each] as Span);
  }
  return spans;
}

function isBareLabel(text: string, { terms, words, first, end }: Passage): boolean {
  if (!(terms & Term.node) || words & Word.anyVerdict) return false;
  return !/\d/.test(text.slice(first.start, end));
}

/** Its own words, or the label above it, name one side or one group of nodes. */
function isOfOnePart({ text, passages }: Report, { index, start, end }: Passage): boolean {
  const above = passages[index - 1];
  const words = text.slice(above && isBareLabel(text, above) ? above.start : start, end);
  if (/total/i.test(words)) return false;
  return LEFT.test(words) === RIGHT.test(words) ? ONE_GROUP.test(words) : true;
}

/** A line that equals the sum of the others is their total. Of two equal lines, it must say so. */
function totalAmong(
  report: Report,
  statements: readonly NodeStatement[],
  half: number,
): NodeStatement | undefined {
  return statements.find(({ examined, passage }) => {
    if (examined !== half) return false;
    if (statements.length > 2) return !isOfOnePart(report, passage);
    if (passage.terms & Term.side) return false;
    const isApart = statements.some((other) => other.passage.section !== passage.section);
    return isApart || passage.words & Word.count || passage.hints & Hint.nCode;
  });
}

function addUp(
  report: Report,
  statements: readonly NodeStatement[],
  count: Count,
): Finding<number> | undefined {
  const counted: NodeStatement[] = [];
  const contributing: NodeStatement[] = [];
  let sum = 0;
  let examined = 0;
  for (let index = 0; index < statements.length; index++) {
    const statement = statements[index] as NodeStatement;
    const own = count === 'examined' ? statement.examined : statement.positive;
    if (own === undefined) continue;
    counted.push(statement);
    if (own > 0) contributing.push(statement);
    sum += own;
    examined += statement.examined ?? 0;
  }
  if (counted.length === 0) return undefined;
  const total = counted.length === 1 ? counted[0] : totalAmong(report, counted, examined / 2);
  if (total) return toFinding(total[count] ?? 0, 'stated', total.evidence);
  return toFinding(sum, 'derived', evidenceOf(sum > 0 ? contributing : counted));
}

export function readCount(
  report: Report,
  { fields, parts }: Counted,
  count: Count,
): Finding<number> | undefined {
  const byField = addUp(report, fields, count);
  const byPart = addUp(report, parts, count);
  if (!byField || !byPart || byField.value === byPart.value) return byField ?? byPart;
  const doubt = `The checklist counts ${byField.value} nodes ${count}, but the parts add up to ${byPart.value}.`;
  return withDoubt(byField, doubt);
}
