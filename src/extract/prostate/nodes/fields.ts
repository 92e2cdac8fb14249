// A checklist's count fields: "Number of nodes examined: 12".
import { matchAt } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import { Term, Word } from '../report/kinds.ts';
import type { Label, Passage } from '../report/passage.ts';
import { quote } from '../report/quote.ts';
import { countAt } from './counts.ts';
import type { NodeStatement, NodeStatus } from './node-statement.ts';

const ASKING_FOR_EXAMINED =
  /number|total|count|examined|present|identified|received|submitted|removed|retrieved|sampled/i;
/** Sticky: a count field that lost its colon. */
const FLAT_LABEL =
  /\W{0,8}(?:(?:total )?number of )?(?:lymph )?nodes (?:(examined|identified(?<=number of.{0,24}))|(?:involved by|with|containing) (?:tumou?r|metastas[ie]s|(?:metastatic )?carcinoma)|involved|positive)(?:[.,;](?=[ _]{1,3}\d{1,2}[ _\r]{0,3}(?:\n|$)))?/iy;

function toField(
  passage: Passage,
  evidence: Span[],
  count: number,
  isOfPositive: boolean,
): NodeStatement {
  let status: NodeStatus | undefined;
  if (isOfPositive) status = count > 0 ? 'positive' : 'negative';
  else if (count === 0) status = 'unsampled';
  const positive = isOfPositive ? count : undefined;
  const examined = isOfPositive ? undefined : count;
  return { passage, evidence, isField: true, status, positive, examined };
}

export function readCountField(
  text: string,
  passage: Passage,
  { terms, words, colon }: Label,
): NodeStatement | undefined {
  const { cell, start } = passage;
  if (cell === null || terms & Term.anyOperation || words & Word.without) return undefined;
  const answer = countAt(text, cell ? cell.start : colon.end);
  if (!answer) return undefined;
  const isOfPositive = (terms & Term.anyCancer || words & (Word.involved | Word.with)) !== 0;
  if (!isOfPositive && !ASKING_FOR_EXAMINED.test(text.slice(start, colon.start))) return undefined;
  const field = quote(text, { start, end: cell ? colon.start : answer.end });
  return toField(passage, cell ? [field, quote(text, cell)] : [field], answer.count, isOfPositive);
}

export function readFlatField(text: string, passage: Passage): NodeStatement | undefined {
  const { start } = passage;
  const label = matchAt(FLAT_LABEL, text, start);
  const answer = label && countAt(text, start + label[0].length);
  if (!answer) return undefined;
  return toField(passage, [quote(text, { start, end: answer.end })], answer.count, !label[1]);
}
