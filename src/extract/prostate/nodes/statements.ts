// What each statement about lymph nodes says: whether they hold tumour, and how many there are.
import type { Verdict } from '../claims/clauses.ts';
import { claimsAt, type Claim } from '../claims/index.ts';
import { first, has, hasAny, hasRole, indexOf, type Cue, type Kind } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';
import { answerOf } from '../report/statements.ts';
import { countOfNodes, tallyOfRatios, tallyOfWords, type Tally } from './counts.ts';
import { readCountField, readFlatField } from './fields.ts';
import type { NodeStatement, NodeStatus } from './node-statement.ts';

const STATUS_OF: Partial<Record<Verdict, NodeStatus>> = {
  present: 'positive',
  absent: 'negative',
  benign: 'negative',
  unsampled: 'unsampled',
};
const PLAINLY_POSITIVE: readonly Kind[] = ['metastasis', 'involved', 'present', 'at', 'with'];

const OTHER_RATIOS = /\b(?:page|grade|score|dated?|signed|blocks?|slides?)\b\D{0,8}\d{1,2} ?\//i;
const PLAIN_WORDS =
  '(?:(?!positive|involved|metasta|tumo|carcinoma|malig|evidence)[a-z]{1,20} ){0,3}';
const OBTAINED =
  'submitted|received|identified|present|found|examined|sampled|removed|seen|performed|sent|included';
const NO_NODES = `\\bno ${PLAIN_WORDS}(?:nodes?|nodal tissue|lymphadenectomy|dissection)(?: (?:are|were|was|is))?`;
const NONE_SAMPLED = new RegExp(
  String.raw`${NO_NODES}(?: (?:${OBTAINED})\b(?! (?:with|contain|show|to))|\W{0,3}$)|nodes?:\s{0,8}(?:none\W{0,3}$|not applicable)`,
  'i',
);

function statusOf(claim: Claim | undefined): NodeStatus | undefined {
  if (!claim) return undefined;
  // "Lymph nodes: no" does not say whether any were examined.
  const isOfTumour = ({ role, kind }: Cue): boolean =>
    role === 'noun' || kind === 'clear' || kind === 'involved';
  const isBareNo =
    claim.verdict === 'absent' &&
    !claim.cues.some(isOfTumour) &&
    !claim.passage.cues.some(isOfTumour);
  return isBareNo ? undefined : STATUS_OF[claim.verdict];
}

function tallyOfLine(text: string, { cues, start, end }: Passage): Tally | undefined {
  const words = text.slice(start, end);
  if (OTHER_RATIOS.test(words)) return undefined;
  return tallyOfRatios(words) ?? (hasRole(cues, 'verdict') ? tallyOfWords(words) : undefined);
}

/** "Lymph nodes" with "tumour" somewhere near is too little for N1. */
function isPlainlyPositive(text: string, claim: Claim | undefined): boolean {
  if (!claim || hasAny(claim.cues, ['gleason', 'plus', 'prostatectomy'])) return false;
  if (hasAny(claim.cues, PLAINLY_POSITIVE) || has(claim.passage.cues, 'except')) return true;
  return /carcinoma/i.test(text.slice(claim.passage.start, claim.passage.end));
}

/** A lymphoma in the nodes leaves them N0. */
function isOfAnotherDisease(words: string, { cues }: Passage): boolean {
  return !has(cues, 'metastasis') && /lymphoma|leuka?emia|granuloma|amyloid/i.test(words);
}

function readProse(report: Report, passage: Passage): NodeStatement | undefined {
  const { cues, start, end } = passage;
  const words = report.text.slice(start, end);
  let claim: Claim | undefined;
  let count: number | undefined;
  for (const node of cues.filter(({ kind }) => kind === 'node')) {
    claim ??= claimsAt(report, passage, node)[0];
    count ??= countOfNodes(words, node.start - start, node.end - start);
  }
  const quoted = [quote(report.text, passage, first(cues, 'node')?.start)];
  const read = (
    status: NodeStatus | undefined,
    positive?: number,
    examined?: number,
  ): NodeStatement => {
    const evidence = claim && examined === undefined ? claim.evidence : quoted;
    return { passage, evidence, isField: false, status, positive, examined };
  };
  if (
    (has(cues, 'negation') || has(cues, 'unstated')) &&
    NONE_SAMPLED.test(words.replace(/\s+/g, ' '))
  )
    return read('unsampled');
  if (isOfAnotherDisease(words, passage))
    return has(cues, 'clear') ? read('negative', 0, count) : undefined;

  // A count on the line below speaks for itself: "0 of 11 positive".
  if (
    claim &&
    claim.passage !== passage &&
    count === undefined &&
    tallyOfLine(report.text, claim.passage)
  )
    return undefined;
  const stated = statusOf(claim);
  const ratio = tallyOfRatios(words);
  if (stated === 'negative' && !ratio && count !== undefined && !hasRole(cues, 'joiner'))
    return read(stated, 0, count);
  const tally = ratio ?? tallyOfWords(words);
  // OCR turns "0/10" into "4/10" sooner than it invents "no metastasis".
  if (stated === 'negative' && !(tally?.positive && / of \w/i.test(words) && !ratio))
    return read(stated, 0, tally?.examined ?? count);
  if (tally) return read(tally.positive ? 'positive' : 'negative', tally.positive, tally.examined);
  if (stated === 'positive')
    return isPlainlyPositive(report.text, claim) ? read(stated, count) : undefined;
  return stated || count !== undefined ? read(stated, undefined, count) : undefined;
}

/** "Prostate and nodes, prostatectomy: carcinoma" says nothing of the nodes. */
function namesSpecimen({ label }: Passage): boolean {
  if (!label || !has(label, 'node') || has(label, 'tumour')) return false;
  return has(label, 'prostate') || has(label, 'prostatectomy') || has(label, 'cystoprostatectomy');
}

/** "Nodes positive" under "Nodes examined", with its colon and its number lost. */
function isUnansweredCount(
  { text, passages }: Report,
  { cues, index, start, end }: Passage,
): boolean {
  if (!has(cues, 'involved') || /\d/.test(text.slice(start, end))) return false;
  if (cues[0]?.kind === 'count')
    return !has(cues, 'negation') && !/\b(?:is|are)\b/i.test(text.slice(start, end));
  const above = passages[index - 1]?.cues ?? [];
  return cues.length === 2 && above[0]?.kind === 'node' && above[1]?.kind === 'count';
}

function readStatement(report: Report, passage: Passage): NodeStatement | undefined {
  const { cues, label, start, end } = passage;
  // "Prostatectomy with node sampling: carcinoma" may have lost its colon.
  if (!label && has(cues, 'prostatectomy') && !has(cues, 'metastasis') && !has(cues, 'clear'))
    return undefined;
  if (!label) {
    const field = readFlatField(report.text, passage);
    return field || isUnansweredCount(report, passage) ? field : readProse(report, passage);
  }
  if (has(label, 'detail') || (has(label, 'nCode') && !has(cues, 'unstated'))) return undefined;
  const field = readCountField(report, passage, label);
  if (field) return field;
  // A count's label whose number is lost.
  const asksForCount = has(label, 'count') || has(label, 'involved');
  const isUnanswered =
    !hasRole(answerOf(passage), 'verdict') && !/\d/.test(report.text.slice(start, end));
  return asksForCount && isUnanswered && cues.length > 0 ? undefined : readProse(report, passage);
}

/** "Total: 5", "Positive: 0" and "Left: 0/4" are about nodes while they follow a line that names them. */
function continuesNodes(line: Passage | undefined): line is Passage {
  if (!line || line.heading) return false;
  return (
    !hasRole(line.cues, 'topic') && !hasRole(line.cues, 'operation') && !has(line.cues, 'prostate')
  );
}

/** "Six nodes, no tumour. (0/6)" counts them once. */
function repeatsCount(
  { passage, examined }: NodeStatement,
  previous: NodeStatement | undefined,
): boolean {
  return (
    examined !== undefined &&
    !passage.label &&
    previous?.examined !== undefined &&
    passage.cues.every(({ role }) => role === 'joiner')
  );
}

/** But "a metastasis, not seen on the frozen section" is of the permanent ones. */
function isOfFrozenSection(cues: readonly Cue[]): boolean {
  const frozen = indexOf(cues, 'frozen');
  if (frozen < 0) return false;
  const metastasis = indexOf(cues, 'metastasis');
  return metastasis < 0 || !has(cues.slice(metastasis, frozen), 'negation');
}

export function findNodeStatements(report: Report): NodeStatement[] {
  const statements: NodeStatement[] = [];
  for (const passage of report.about.nodes) {
    const { cues, section } = passage;
    if (
      section === 'frozen' ||
      has(cues, 'grossWord') ||
      isOfFrozenSection(cues) ||
      namesSpecimen(passage)
    )
      continue;
    if (isAboutAnotherTime(passage, first(cues, 'node')?.start ?? 0)) continue;
    const opening = readStatement(report, passage);
    if (opening) statements.push(opening);
    for (let index = passage.index + 1; continuesNodes(report.passages[index]); index++) {
      const statement = readLineBelow(report, report.passages[index] as Passage);
      if (!statement) continue;
      if (repeatsCount(statement, opening) && statements.at(-1) === opening) statements.pop();
      statements.push(statement);
    }
  }
  return statements;
}

function readLineBelow(report: Report, line: Passage): NodeStatement | undefined {
  const { label, start } = line;
  const field = label && !has(label, 'detail') ? readCountField(report, line, label) : undefined;
  const ratio = field ? undefined : tallyOfLine(report.text, line);
  if (!ratio) return field;
  const { positive, examined } = ratio;
  const status = positive ? 'positive' : 'negative';
  return {
    passage: line,
    evidence: [quote(report.text, line, start)],
    isField: false,
    status,
    positive,
    examined,
  };
}
