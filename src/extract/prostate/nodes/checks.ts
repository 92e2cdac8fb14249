// Holds the counts of nodes against each other, and against the N code that the report states.
import { matchAt } from '../../../text/patterns.ts';
import { toFinding, type Finding, type Span } from '../../finding.ts';
import { withDoubt } from '../review.ts';
import type { Nodes } from './index.ts';

/** Sticky, after the code: "pN1 (3/19)". */
const RATIO = / ?\( ?(\d{1,2}) ?\/ ?(\d{1,2})(?![\d./]| \d)\)?/y;

function checked(
  count: Finding<number> | undefined,
  written: string,
  where: Span,
): Finding<number> {
  const value = Number(written);
  if (!count) return toFinding(value, 'stated', [where]);
  if (count.value === value) return count;
  return withDoubt(count, `The nodes add up to ${count.value}, but the stage gives ${value}.`);
}

function withStagedCounts(text: string, nodes: Nodes, code: Finding<string>): Nodes {
  const { start, end } = code.evidence[0] as Span;
  const ratio = matchAt(RATIO, text, end);
  if (!ratio) return nodes;
  const { 0: whole, 1: positive = '', 2: examined = '' } = ratio;
  const where = { start, end: end + whole.length };
  return {
    category: nodes.category,
    examined: checked(nodes.examined, examined, where),
    positive: checked(nodes.positive, positive, where),
  };
}

/** `code` is the report's pN, stated or derived. */
export function checkCounts(text: string, read: Nodes, code: Finding<string> | undefined): Nodes {
  const nodes = code?.basis === 'stated' ? withStagedCounts(text, read, code) : read;
  const { category, examined, positive } = nodes;
  if (!positive) return nodes;
  if (examined && positive.value > examined.value) {
    const doubt = 'More nodes are counted positive than examined.';
    return { category, examined: withDoubt(examined, doubt), positive: withDoubt(positive, doubt) };
  }
  if (code?.value !== (positive.value > 0 ? 'N0' : 'N1')) return nodes;
  const doubt = `The stage is p${code.value}, but the count of positive nodes is ${positive.value}.`;
  return { category, examined, positive: withDoubt(positive, doubt) };
}
