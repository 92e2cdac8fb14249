// A checklist's count fields: "Number of nodes examined: 12".
import type { Span } from '../../../text/span.ts';
import { has, hasAny, hasRole, matchAt, type Cue, type Kind } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import { countAt } from './counts.ts';
import type { NodeStatement, NodeStatus } from './node-statement.ts';

const ASKING_FOR_POSITIVE: readonly Kind[] = ['involved', 'with', 'metastasis', 'tumour'];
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
  const [positive, examined] = isOfPositive ? [count, undefined] : [undefined, count];
  let status: NodeStatus | undefined;
  if (isOfPositive) status = count > 0 ? 'positive' : 'negative';
  else if (count === 0) status = 'unsampled';
  return { passage, evidence, isField: true, status, positive, examined };
}

export function readCountField(
  { text, columns }: Report,
  passage: Passage,
  label: readonly Cue[],
): NodeStatement | undefined {
  const colon = passage.cues[label.length] as Cue;
  const cell = columns.get(passage.start);
  const isOfPositive = hasAny(label, ASKING_FOR_POSITIVE);
  if (cell === null || hasRole(label, 'operation') || has(label, 'without')) return undefined;
  if (!isOfPositive && !ASKING_FOR_EXAMINED.test(text.slice(passage.start, colon.start)))
    return undefined;
  const answer = countAt(text, cell?.start ?? colon.end);
  if (!answer) return undefined;
  const field = quote(text, { start: passage.start, end: cell ? colon.start : answer.end });
  return toField(passage, cell ? [field, quote(text, cell)] : [field], answer.count, isOfPositive);
}

export function readFlatField(text: string, passage: Passage): NodeStatement | undefined {
  const label = matchAt(FLAT_LABEL, text, passage.start);
  const answer = label && countAt(text, passage.start + label[0].length);
  if (!answer) return undefined;
  return toField(
    passage,
    [quote(text, { start: passage.start, end: answer.end })],
    answer.count,
    !label[1],
  );
}
