// A checklist's count fields: "Number of nodes examined: 12".
import { matchAt } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import { Term, Word } from '../report/kinds.ts';
import type { Label, Passage } from '../report/passage.ts';
import { quote, wordsIn } from '../report/quote.ts';
import { countAt, labelledPositive, type Count } from './counts.ts';
import type { NodeStatement, NodeStatus } from './node-statement.ts';
import { countBySide } from './sides.ts';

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

/** The count that a passage's label asks for. */
export function countAskedBy(text: string, { label, start }: Passage): Count | undefined {
  if (!label || label.terms & Term.anyOperation || label.words & Word.without) return undefined;
  // "Nodes negative for tumour: 12".
  if (label.terms & Term.anyCancer && label.words & Word.clear) return undefined;
  if (label.terms & Term.anyCancer || label.words & (Word.involved | Word.with)) return 'positive';
  return ASKING_FOR_EXAMINED.test(text.slice(start, label.colon.start)) ? 'examined' : undefined;
}

/** "Number examined: left 4, right 5". */
function readBySide(
  text: string,
  passage: Passage,
  { colon }: Label,
  asked: Count,
): NodeStatement | undefined {
  const count = countBySide(wordsIn(text, { start: colon.end, end: passage.end }));
  if (count === undefined) return undefined;
  return toField(passage, [quote(text, passage)], count, asked === 'positive');
}

/** "Number of nodes: 9, of which with metastasis: 0". */
function withPositive(text: string, field: NodeStatement, from: number): NodeStatement {
  const { passage, examined = 0 } = field;
  const positive = labelledPositive(wordsIn(text, { start: from, end: passage.end }));
  if (positive === undefined || examined === 0 || positive > examined) return field;
  return { ...toField(passage, [quote(text, passage)], positive, true), examined };
}

export function readCountField(
  text: string,
  passage: Passage,
  label: Label,
): NodeStatement | undefined {
  const { cell, start, terms, words } = passage;
  if (cell === null) return undefined;
  const { colon } = label;
  const answer = countAt(text, cell ? cell.start : colon.end);
  const namesSide = !cell && terms & ~label.terms & Term.side;
  const asked = answer || namesSide ? countAskedBy(text, passage) : undefined;
  if (!asked) return undefined;
  const bySide = namesSide ? readBySide(text, passage, label, asked) : undefined;
  if (bySide || !answer) return bySide;
  const own = quote(text, { start, end: cell ? colon.start : answer.end });
  const field = toField(
    passage,
    cell ? [own, quote(text, cell)] : [own],
    answer.count,
    asked === 'positive',
  );
  const goesOn = !cell && asked === 'examined' && words & (Word.comma | Word.but | Word.open);
  return goesOn ? withPositive(text, field, answer.end) : field;
}

export function readFlatField(text: string, passage: Passage): NodeStatement | undefined {
  const { start } = passage;
  const label = matchAt(FLAT_LABEL, text, start);
  const answer = label && countAt(text, start + label[0].length);
  if (!answer) return undefined;
  return toField(passage, [quote(text, { start, end: answer.end })], answer.count, !label[1]);
}
