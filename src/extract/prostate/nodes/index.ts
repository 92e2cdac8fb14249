import { toFinding, type Finding, type Span } from '../../finding.ts';
import { has, hasAny, type Kind } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { authorityOf, highest, preferring } from '../settle.ts';
import type { NodeStatement, NodeStatus } from './node-statement.ts';
import { findNodeStatements } from './statements.ts';
import { answerOf } from '../report/statements.ts';

export interface Nodes {
  /** N0, N1 or NX, as the findings have it. */
  readonly category: Finding<string> | undefined;
  readonly examined: Finding<number> | undefined;
  readonly positive: Finding<number> | undefined;
}

type Count = 'examined' | 'positive';
const NOT_OF_ONE_NODE: readonly Kind[] = [
  'count',
  'stage',
  'gleason',
  'margin',
  'vesicle',
  'grossWord',
];
const SOME_OF_SO_MANY = /\( {0,2}[1-9] ?\/ ?\d/;
const MOST_QUOTES = 6;
/** The label before a statement tells the left side's count from the right's. */
const CONTEXT_LENGTH = 40;

function evidenceOf(statements: readonly NodeStatement[]): Span[] {
  const spans: Span[] = [];
  for (const { evidence } of statements.slice(0, MOST_QUOTES)) spans.push(...evidence);
  return spans;
}

function sumOf(statements: readonly NodeStatement[], count: Count): number {
  return statements.reduce((sum, statement) => sum + (statement[count] ?? 0), 0);
}

/** A line that equals the sum of the others is their total. Of two equal lines, it must say so. */
function totalAmong(statements: readonly NodeStatement[]): NodeStatement | undefined {
  if (statements.length === 1) return statements[0];
  const half = sumOf(statements, 'examined') / 2;
  return statements.find(({ examined, passage }) => {
    if (examined !== half) return false;
    if (statements.length > 2) return true;
    const isApart = statements.some((other) => other.passage.section !== passage.section);
    return !has(passage.cues, 'side') && (isApart || has(passage.cues, 'count'));
  });
}

function addUp(statements: readonly NodeStatement[], count: Count): Finding<number> | undefined {
  const counted = statements.filter((statement) => statement[count] !== undefined);
  if (counted.length === 0) return undefined;
  const total = totalAmong(counted);
  if (total) return toFinding(total[count] ?? 0, 'stated', total.evidence);
  const contributing = preferring(counted, (statement) => statement[count] !== 0);
  return toFinding(sumOf(counted, count), 'derived', evidenceOf(contributing));
}

/** A scan may hold a page twice. */
function withoutRepeats(
  text: string,
  statements: readonly NodeStatement[],
): readonly NodeStatement[] {
  if (statements.length < 2) return statements;
  const distinct = new Map<string, NodeStatement>();
  for (const statement of statements) {
    const { start, end } = statement.passage;
    distinct.set(text.slice(Math.max(0, start - CONTEXT_LENGTH), end), statement);
  }
  return distinct.size < statements.length ? [...distinct.values()] : statements;
}

function readCount(
  fields: readonly NodeStatement[],
  parts: readonly NodeStatement[],
  count: Count,
): Finding<number> | undefined {
  const byField = addUp(fields, count);
  const byPart = addUp(parts, count);
  if (!byField || !byPart || byField.value === byPart.value) return byField ?? byPart;
  const doubt = `The checklist counts ${byField.value} nodes ${count}, but the parts add up to ${byPart.value}.`;
  return withDoubts(byField, [doubt]);
}

function doubtAboutParts(
  { passages }: Report,
  parts: readonly NodeStatement[],
): string | undefined {
  const between = passages.slice(parts[0]?.passage.index ?? 0, parts.at(-1)?.passage.index ?? 0);
  const isRestated = between
    .slice(1)
    .some(({ heading, revision }) => heading === 'diagnosisHeading' && revision === 0);
  return isRestated
    ? 'The diagnosis is given twice, so some nodes may be counted twice.'
    : undefined;
}

/** No count, and words that belong to a table's head or to other fields. */
function isMuddled({ positive, passage: { cues } }: NodeStatement): boolean {
  return !positive && hasAny(cues, NOT_OF_ONE_NODE);
}

function categoryOf(statements: readonly NodeStatement[]): Finding<string> | undefined {
  const withStatus = (wanted: NodeStatus): NodeStatement[] =>
    statements.filter(({ status }) => status === wanted);
  const positive = withStatus('positive');
  const negative = withStatus('negative');
  if (positive.length > 0) {
    // OCR reads a count of 0 as 8.
    const isCountAlone =
      positive.every(({ isField }) => isField) && negative.some(({ isField }) => !isField);
    const isUnclear = negative.length > 0 && positive.every(isMuddled);
    return withDoubts(toFinding('N1', 'derived', evidenceOf(positive)), [
      isCountAlone
        ? 'The checklist counts a positive node, but the diagnosis names none.'
        : undefined,
      isUnclear
        ? 'Some nodes are called free, and the line on a positive one is unclear.'
        : undefined,
    ]);
  }
  const [unsampled] = withStatus('unsampled');
  // "Examined: 0" beside "Positive: 0" means that there were none to examine.
  const wereExamined =
    !unsampled || negative.some(({ isField }) => !isField) || sumOf(statements, 'examined') > 0;
  if (negative.length > 0 && wereExamined) return toFinding('N0', 'derived', evidenceOf(negative));
  return unsampled && toFinding('NX', 'derived', unsampled.evidence);
}

/** "Metastatic carcinoma ... nodes": whatever was made of the rest, it sits ill with N0. */
function opensWithMetastasis(text: string, passage: Passage): boolean {
  const { isOtherOrgan, section, end } = passage;
  const cues = answerOf(passage);
  if (isOtherOrgan || section === 'comment' || cues[0]?.kind !== 'metastasis') return false;
  const isDenied = has(cues, 'clear') || has(cues, 'negation');
  return (
    (has(cues, 'tumour') || has(cues, 'at')) &&
    (!isDenied || SOME_OF_SO_MANY.test(text.slice(passage.start, end)))
  );
}

function ownStatements(report: Report): readonly NodeStatement[] {
  const found = findNodeStatements(report);
  // Nodes that are free of the bladder's cancer are free of the prostate's too.
  const holdOtherCancer = found.some(
    ({ passage, status }) => passage.isOtherOrgan && status === 'positive',
  );
  const own = holdOtherCancer ? found.filter(({ passage }) => !passage.isOtherOrgan) : found;
  return preferring(
    own,
    (statement) =>
      authorityOf(statement) > 1 ||
      (statement.passage.revision > 0 && statement.status === 'positive'),
  );
}

export function readNodes(report: Report): Nodes {
  const statements = ownStatements(report);
  const read = categoryOf(statements);
  const isSuspect =
    read?.value === 'N0' &&
    report.about.nodes.some((line) => opensWithMetastasis(report.text, line));
  const category = isSuspect ? withDoubts(read, ['A line on the nodes names a metastasis.']) : read;
  if (category?.value === 'NX') return { category, examined: undefined, positive: undefined };

  const counted = withoutRepeats(
    report.text,
    statements.filter(({ isField, examined, positive }) => isField || examined || positive),
  );
  const fields = counted.filter(({ isField }) => isField);
  const prose = highest(
    counted.filter(({ isField }) => !isField),
    authorityOf,
  );
  // A synopsis repeats the parts of the diagnosis.
  const parts = preferring(prose, ({ passage }) => passage.section !== 'synopsis');
  const none = category?.value === 'N0' ? toFinding(0, 'derived', category.evidence) : undefined;
  const positive = readCount(fields, parts, 'positive') ?? none;
  const isUncounted = category?.value === 'N1' && positive?.value === 0;
  const examined = readCount(fields, parts, 'examined');
  const doubt = fields.length === 0 ? doubtAboutParts(report, parts) : undefined;
  return {
    category,
    examined: examined && withDoubts(examined, [doubt]),
    positive:
      positive && !isUncounted
        ? withDoubts(positive, [positive.value > 0 ? doubt : undefined])
        : undefined,
  };
}
