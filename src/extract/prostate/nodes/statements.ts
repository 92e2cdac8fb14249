// What each statement about lymph nodes says: whether they hold tumour, and how many there are.
import type { Span } from '../../../text/span.ts';
import { claimsAt, labelOf } from '../report/claims.ts';
import type { Verdict } from '../report/clauses.ts';
import { first, has, hasRole, type Cue } from '../report/cues.ts';
import { isAboutAnotherTime, quote, type Passage, type Report } from '../report/report.ts';
import { countAnswering, tallyIn } from './counts.ts';

export interface NodeStatement {
  readonly passage: Passage;
  readonly evidence: readonly Span[];
  /** A checklist's count field, as against the diagnosis of one part. */
  readonly isField: boolean;
  readonly status: 'positive' | 'negative' | 'unsampled' | undefined;
  readonly positive: number | undefined;
  readonly examined: number | undefined;
}

const STATUS_OF: Partial<Record<Verdict, NodeStatement['status']>> = {
  present: 'positive',
  absent: 'negative',
  benign: 'negative',
  unsampled: 'unsampled',
};
const NONE_SAMPLED =
  /\bno (?:(?!positive|involved|metasta|tumo|carcinoma|malig|evidence)[a-z]+ ){0,3}(?:nodes?|nodal tissue|lymphadenectomy|dissection)(?: (?:are|were|was|is))?(?: (?:submitted|received|identified|present|found|examined|sampled|removed|seen|performed|sent|included)\b(?! (?:with|contain|show|to))|\W{0,3}$)|nodes?:\s{0,8}(?:none\W{0,3}$|not applicable)/i;
const ASKS_FOR_POSITIVE = /positive|involved|with|contain|metasta/i;

function readCountField(
  { text, columns }: Report,
  passage: Passage,
  label: readonly Cue[],
): NodeStatement | undefined {
  const colon = passage.cues[label.length] as Cue;
  if (hasRole(label, 'operation')) return undefined;
  const isPositive = label.some(
    ({ kind }) =>
      kind === 'involved' || kind === 'with' || kind === 'metastasis' || kind === 'tumour',
  );
  if (
    !isPositive &&
    !has(label, 'count') &&
    !has(label, 'present') &&
    !/received|submitted|removed/i.test(text.slice(passage.start, colon.start))
  )
    return undefined;
  const cell = columns.get(passage.start);
  if (cell === null) return undefined;
  const from = cell?.start ?? colon.end;
  const answer = text.slice(from, from + 60);
  const count = countAnswering(answer);
  if (count === undefined || /^\s*\n\s*\d+[.)] ?[A-Z]/.test(answer)) return undefined;
  const end = Math.max(passage.end, from + answer.search(/[^\W_]\b/) + 1);
  const evidence = cell
    ? [quote(text, passage), quote(text, cell)]
    : [quote(text, { start: passage.start, end }, colon.start)];
  if (isPositive && ASKS_FOR_POSITIVE.test(text.slice(passage.start, colon.start))) {
    return {
      passage,
      evidence,
      isField: true,
      status: count > 0 ? 'positive' : 'negative',
      positive: count,
      examined: undefined,
    };
  }
  return {
    passage,
    evidence,
    isField: true,
    status: count > 0 ? undefined : 'unsampled',
    positive: undefined,
    examined: count,
  };
}

const FLAT_FIELD =
  /^\s{0,8}number of (?:lymph )?nodes (examined|with tumou?r|involved|positive) (\d{1,2})\b/i;

function readFlatField(text: string, passage: Passage, words: string): NodeStatement | undefined {
  const match = FLAT_FIELD.exec(words);
  if (!match) return undefined;
  const evidence = [quote(text, { start: passage.start, end: passage.start + match[0].length })];
  const count = Number(match[2]);
  if (match[1]?.toLowerCase() === 'examined')
    return {
      passage,
      evidence,
      isField: true,
      status: undefined,
      positive: undefined,
      examined: count,
    };
  return {
    passage,
    evidence,
    isField: true,
    status: count > 0 ? 'positive' : 'negative',
    positive: count,
    examined: undefined,
  };
}

function readProse(
  report: Report,
  passage: Passage,
  node: Cue | undefined,
  words: string,
): NodeStatement | undefined {
  const { text } = report;
  const whole = [quote(text, passage, node?.start ?? passage.cues[0]?.start)];
  if (NONE_SAMPLED.test(words))
    return {
      passage,
      evidence: whole,
      isField: false,
      status: 'unsampled',
      positive: undefined,
      examined: undefined,
    };
  const tally = tallyIn(words);
  const claim =
    node &&
    passage.cues
      .filter(({ kind }) => kind === 'node')
      .flatMap((cue) => claimsAt(report, passage, cue))[0];
  // "Lymph nodes: no" does not say whether any were examined.
  const isBareDenial =
    claim?.verdict === 'absent' &&
    !passage.cues
      .concat(claim.cues)
      .some(({ role, kind }) => role === 'noun' || kind === 'clear' || kind === 'involved');
  const stated = claim && !isBareDenial ? STATUS_OF[claim.verdict] : undefined;
  const counted = tally?.positive === undefined ? undefined : statusOfCount(tally.positive);
  // OCR turns "0/10" into "4/10" sooner than it invents "no metastasis".
  const status = stated === 'negative' && !/ of /i.test(words) ? stated : (counted ?? stated);
  if (!status && !tally) return undefined;
  const isAllPositive = status === 'positive' && tally?.positive === undefined;
  const positive = status === 'negative' ? 0 : tally?.positive;
  const evidence = claim && !tally ? claim.evidence : whole;
  return {
    passage,
    evidence,
    isField: false,
    status,
    positive: isAllPositive ? tally?.examined : positive,
    examined: isAllPositive ? undefined : tally?.examined,
  };
}

function statusOfCount(positive: number): NodeStatement['status'] {
  return positive > 0 ? 'positive' : 'negative';
}

/** "Total: 5", "Positive: 0" and "Left: 0/4" are about nodes while they follow a line that names them. */
function continuesNodes({ cues, heading }: Passage): boolean {
  return (
    !heading && !hasRole(cues, 'topic') && !hasRole(cues, 'operation') && !has(cues, 'prostate')
  );
}

export function findNodeStatements(report: Report): NodeStatement[] {
  const { text } = report;
  const statements: NodeStatement[] = [];
  let isUnderNodes = false;
  for (const passage of report.results) {
    const { cues } = passage;
    const node = first(cues, 'node');
    isUnderNodes = node !== undefined || (isUnderNodes && continuesNodes(passage));
    if (
      !isUnderNodes ||
      passage.section === 'frozen' ||
      has(cues, 'grossWord') ||
      has(cues, 'frozenHeading')
    )
      continue;
    if (node && isAboutAnotherTime(cues, node.start)) continue;
    const label = labelOf(passage);
    if (label && (has(label, 'detail') || has(label, 'nCode'))) continue;
    // "Prostate and nodes, prostatectomy: carcinoma" says nothing of the nodes.
    if (
      node &&
      label?.includes(node) &&
      (has(label, 'prostate') || has(label, 'prostatectomy')) &&
      !has(label, 'tumour')
    ) {
      isUnderNodes = false;
      continue;
    }
    const words = text.slice(passage.start, passage.end);
    const field = label
      ? readCountField(report, passage, label)
      : readFlatField(text, passage, words);
    // A count's label with no number, as in a two-column checklist.
    if (
      !field &&
      label &&
      (has(label, 'count') || has(label, 'involved')) &&
      !/\d/.test(words) &&
      !hasRole(cues.slice(label.length), 'verdict')
    )
      continue;
    const statement =
      field ?? (node || words.includes('/') ? readProse(report, passage, node, words) : undefined);
    if (statement) statements.push(statement);
  }
  return statements;
}
