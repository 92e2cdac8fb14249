import { toFinding, type Finding, type Span } from '../../finding.ts';
import { has } from '../report/cues.ts';
import type { Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { authorityOf, highest, preferring } from '../settle.ts';
import { findNodeStatements, type NodeStatement } from './statements.ts';

export interface Nodes {
  /** N0, N1 or NX, as the findings have it. */
  readonly category: Finding<string> | undefined;
  readonly examined: Finding<number> | undefined;
  readonly positive: Finding<number> | undefined;
}

type Count = 'examined' | 'positive';
const MOST_QUOTES = 6;

function evidenceOf(statements: readonly NodeStatement[]): Span[] {
  return statements.flatMap(({ evidence }) => evidence).slice(0, MOST_QUOTES);
}

/** Adds up the parts. A line that equals the sum of the others is their total, not a further part. */
function addUp(statements: readonly NodeStatement[], count: Count): Finding<number> | undefined {
  const counted = statements.filter((statement) => statement[count] !== undefined);
  if (counted.length === 0) return undefined;
  const sum = counted.reduce((total, statement) => total + (statement[count] ?? 0), 0);
  const allExamined = counted.reduce((total, { examined }) => total + (examined ?? 0), 0);
  const isTotal = ({ examined, passage }: NodeStatement): boolean =>
    (examined ?? -1) * 2 === allExamined &&
    (counted.length > 2 ||
      (!has(passage.cues, 'side') &&
        counted.some(
          (other) => other.passage.section !== passage.section || has(other.passage.cues, 'count'),
        )));
  const total = counted.length === 1 ? counted[0] : counted.find(isTotal);
  if (total) return toFinding(total[count] ?? 0, 'stated', total.evidence);
  return toFinding(
    sum,
    'derived',
    evidenceOf(counted.filter((statement) => sum === 0 || statement[count] !== 0)),
  );
}

/** A scan may hold a page twice. */
function withoutRepeats(text: string, statements: readonly NodeStatement[]): NodeStatement[] {
  const wordsOf = ({ passage }: NodeStatement): string =>
    text.slice(Math.max(0, passage.start - 40), passage.end).replace(/\W/g, '');
  return [...new Map(statements.map((statement) => [wordsOf(statement), statement])).values()];
}

function readCount(
  fields: readonly NodeStatement[],
  parts: readonly NodeStatement[],
  count: Count,
): Finding<number> | undefined {
  const [byField, byPart] = [addUp(fields, count), addUp(parts, count)];
  if (!byField || !byPart || byField.value === byPart.value) return byField ?? byPart;
  return withDoubts(byField, [
    `The checklist counts ${byField.value} nodes ${count}, but the parts add up to ${byPart.value}.`,
  ]);
}

function categoryOf(statements: readonly NodeStatement[]): Finding<string> | undefined {
  const withStatus = (wanted: NodeStatement['status']): NodeStatement[] =>
    statements.filter(({ status }) => status === wanted);
  const [positive, negative, unsampled] = [
    withStatus('positive'),
    withStatus('negative'),
    withStatus('unsampled'),
  ];
  if (positive.length > 0) return toFinding('N1', 'derived', evidenceOf(positive.slice(0, 2)));
  // "Examined: 0" beside "Positive: 0" means that there were none to examine.
  const wereExamined =
    unsampled.length === 0 ||
    negative.some(({ isField }) => !isField) ||
    statements.some(({ examined }) => examined);
  if (negative.length > 0 && wereExamined)
    return toFinding('N0', 'derived', evidenceOf(negative.slice(0, 3)));
  return unsampled.length > 0
    ? toFinding('NX', 'derived', evidenceOf(unsampled.slice(0, 1)))
    : undefined;
}

export function readNodes(report: Report): Nodes {
  const found = findNodeStatements(report);
  // Nodes that are free of the bladder's cancer are free of the prostate's too.
  const isShared = found.every(
    ({ passage, status }) => !passage.isOtherOrgan || status !== 'positive',
  );
  const own = isShared ? found : found.filter(({ passage }) => !passage.isOtherOrgan);
  const statements = preferring(
    own,
    (statement) =>
      authorityOf(statement) > 1 ||
      (statement.passage.revision > 0 && statement.status === 'positive'),
  );
  const category = categoryOf(statements);
  if (category?.value === 'NX') return { category, examined: undefined, positive: undefined };
  const distinct = withoutRepeats(report.text, statements);
  const fields = distinct.filter(({ isField }) => isField);
  const counted = highest(
    distinct.filter(
      ({ isField, examined, positive }) =>
        !isField && (examined ?? (positive || undefined)) !== undefined,
    ),
    authorityOf,
  );
  // A synopsis repeats the parts of the diagnosis.
  const parts = preferring(counted, ({ passage }) => passage.section !== 'synopsis');
  const none = category?.value === 'N0' ? toFinding(0, 'derived', category.evidence) : undefined;
  const positive = readCount(fields, parts, 'positive') ?? none;
  const isUncounted = category?.value === 'N1' && positive?.value === 0;
  return {
    category,
    examined: readCount(fields, parts, 'examined'),
    positive: isUncounted ? undefined : positive,
  };
}
