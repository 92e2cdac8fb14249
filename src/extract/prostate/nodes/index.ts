import { toFinding, type Finding } from '../../finding.ts';
import { Hint, Term, Word } from '../report/kinds.ts';
import { answerOf, type Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { withDoubt } from '../review.ts';
import { authorityOf, preferring } from '../settle.ts';
import { withoutAmended } from './amended.ts';
import { findCounted } from './counted.ts';
import { UNCOUNTED_POSITIVE } from './gaps.ts';
import type { NodeStatement } from './node-statement.ts';
import { findNodeStatements } from './statements.ts';
import { evidenceOf, readCount } from './totals.ts';

export interface Nodes {
  /** N0, N1 or NX, as the findings have it. */
  readonly category: Finding<string> | undefined;
  readonly examined: Finding<number> | undefined;
  readonly positive: Finding<number> | undefined;
}

const OTHER_FIELDS = Term.stage | Term.gleason | Term.margin | Term.vesicle;
/** More than one case has. It bounds the comparison of each statement with the others. */
const MOST_STATEMENTS = 200;
const SOME_OF_SO_MANY = /\( {0,2}[1-9] ?\/ ?\d/;

const isField = (statement: NodeStatement): boolean => statement.isField;

/** No count, and words that belong to a table's head or to other fields. */
function isMuddled({ positive, passage: { terms, words, hints } }: NodeStatement): boolean {
  return !positive && (terms & OTHER_FIELDS || words & Word.count || hints & Hint.grossWord) !== 0;
}

function toN1(
  positive: readonly NodeStatement[],
  negative: readonly NodeStatement[],
): Finding<string> {
  let finding = toFinding('N1', 'derived', evidenceOf(positive));
  if (negative.length === 0) return finding;
  // OCR reads a count of 0 as 8.
  if (positive.every(isField) && !negative.every(isField))
    finding = withDoubt(
      finding,
      'The checklist counts a positive node, but the diagnosis names none.',
    );
  return positive.every(isMuddled)
    ? withDoubt(finding, 'Some nodes are called free, and the line on a positive one is unclear.')
    : finding;
}

function categoryOf(statements: readonly NodeStatement[]): Finding<string> | undefined {
  const positive: NodeStatement[] = [];
  const negative: NodeStatement[] = [];
  let unsampled: NodeStatement | undefined;
  for (const statement of statements) {
    const { status } = statement;
    if (status === 'negative') negative.push(statement);
    else if (status === 'positive') positive.push(statement);
    else if (status === 'unsampled') unsampled ??= statement;
  }
  if (positive.length > 0) return toN1(positive, negative);
  // "Examined: 0" beside "Positive: 0" means that there were none to examine.
  const wereExamined =
    !unsampled || !negative.every(isField) || statements.some(({ examined }) => examined);
  if (negative.length > 0 && wereExamined) return toFinding('N0', 'derived', evidenceOf(negative));
  return unsampled && toFinding('NX', 'derived', unsampled.evidence);
}

/** "Metastatic carcinoma ... nodes": whatever was made of the rest, it sits ill with N0. */
function opensWithMetastasis(text: string, passage: Passage): boolean {
  if (!(passage.terms & Term.metastasis)) return false;
  if (passage.isOtherOrgan || passage.section === 'comment') return false;
  const { first, terms, words } = answerOf(passage);
  if (first.terms !== Term.metastasis || !(terms & Term.tumour || words & Word.anyPlacing))
    return false;
  return !(words & Word.anyDenial) || SOME_OF_SO_MANY.test(text.slice(passage.start, passage.end));
}

/** Nodes that are free of the bladder's cancer are free of the prostate's too. */
function withoutOtherCancer(statements: readonly NodeStatement[]): readonly NodeStatement[] {
  const holdIt = statements.some(
    ({ passage, status }) => passage.isOtherOrgan && status === 'positive',
  );
  return holdIt ? statements.filter(({ passage }) => !passage.isOtherOrgan) : statements;
}

function isFirm(statement: NodeStatement): boolean {
  if (authorityOf(statement) > 1) return true;
  return statement.passage.revision > 0 && statement.status === 'positive';
}

export function readNodes(report: Report): Nodes {
  const { text, about } = report;
  const found = findNodeStatements(report);
  const own = report.hasOtherOrgan ? withoutOtherCancer(found) : found;
  const firm = preferring(own, isFirm);
  const isCountable = found.length <= MOST_STATEMENTS;
  const statements = isCountable ? withoutAmended(report, firm) : firm;
  let category = categoryOf(statements);
  if (category?.value === 'NX' || !isCountable)
    return { category, examined: undefined, positive: undefined };
  const counted = findCounted(report, statements);
  let positive = readCount(report, found, counted, 'positive');
  let isIncomplete = counted.parts.some(({ examined }) => examined === undefined);
  if (category?.value === 'N0') {
    positive ??= toFinding(0, 'derived', category.evidence);
    if (about.nodes.some((line) => opensWithMetastasis(text, line)))
      category = withDoubt(category, 'A line on the nodes names a metastasis.');
  } else if (category && positive?.value === 0) {
    positive = undefined;
    isIncomplete = true;
  }
  let examined = readCount(report, found, counted, 'examined');
  if (
    examined &&
    !examined.needsReview &&
    isIncomplete &&
    !counted.fields.some((field) => field.examined)
  )
    examined = withDoubt(examined, UNCOUNTED_POSITIVE);
  return { category, examined, positive };
}
