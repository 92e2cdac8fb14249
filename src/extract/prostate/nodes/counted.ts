// The statements that count nodes, each once.
import { Term } from '../report/kinds.ts';
import type { Report } from '../report/report.ts';
import { announcesCorrection, authorityOf, highest, preferring, revisionOf } from '../settle.ts';
import type { NodeStatement } from './node-statement.ts';

export interface Counted {
  readonly fields: readonly NodeStatement[];
  readonly parts: readonly NodeStatement[];
}

/** The label before a statement tells the left side's count from the right's. */
const CONTEXT_LENGTH = 40;

/** A scan may hold a page twice. */
function withoutRepeats(
  { text, passages }: Report,
  statements: readonly NodeStatement[],
): readonly NodeStatement[] {
  if (statements.length < 2) return statements;
  const distinct = new Map<string, NodeStatement>();
  for (const statement of statements) {
    const { start, end, index } = statement.passage;
    const above = passages[index - 1];
    const label = above && above.terms & Term.side ? above.first.start : start;
    distinct.set(text.slice(Math.max(0, Math.min(label, start - CONTEXT_LENGTH)), end), statement);
  }
  return distinct.size < statements.length ? [...distinct.values()] : statements;
}

const examinedIn = (statements: readonly NodeStatement[]): number =>
  statements.reduce((sum, { examined = 0 }) => sum + examined, 0);

/** An amendment that counts all the nodes again replaces the first count. */
function withoutSuperseded(
  { text, passages }: Report,
  statements: readonly NodeStatement[],
): readonly NodeStatement[] {
  const latest = highest(statements, revisionOf);
  if (latest.length === statements.length || !announcesCorrection(text, passages))
    return statements;
  const before = examinedIn(statements) - examinedIn(latest);
  if (examinedIn(latest) === before) return latest;
  const total = latest.find(({ examined }) => examined === before);
  return total ? [total] : statements;
}

const isOutsideSynopsis = ({ passage }: NodeStatement): boolean => passage.section !== 'synopsis';

export function findCounted(report: Report, statements: readonly NodeStatement[]): Counted {
  const fields: NodeStatement[] = [];
  const prose: NodeStatement[] = [];
  for (const statement of statements) {
    if (statement.isField) fields.push(statement);
    else if (statement.examined || statement.positive) prose.push(statement);
  }
  // A synopsis repeats the parts of the diagnosis.
  const parts = preferring(highest(withoutRepeats(report, prose), authorityOf), isOutsideSynopsis);
  return {
    fields: withoutSuperseded(report, withoutRepeats(report, fields)),
    parts: withoutSuperseded(report, parts),
  };
}
