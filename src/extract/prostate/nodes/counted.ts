// The statements that count nodes, each once.
import type { Passage } from '../report/passage.ts';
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
  const { text } = report;
  const fields: NodeStatement[] = [];
  const prose: NodeStatement[] = [];
  for (const statement of statements) {
    if (statement.isField) fields.push(statement);
    else if (statement.examined || statement.positive) prose.push(statement);
  }
  // A synopsis repeats the parts of the diagnosis.
  const parts = preferring(highest(withoutRepeats(text, prose), authorityOf), isOutsideSynopsis);
  return {
    fields: withoutSuperseded(report, withoutRepeats(text, fields)),
    parts: withoutSuperseded(report, parts),
  };
}

/** An addendum on a further part adds its nodes. One that corrects, or a checklist, may not. */
function mayCountAgain(text: string, added: readonly NodeStatement[]): boolean {
  const passages = added.map(({ passage }) => passage);
  return added.some(({ isField }) => isField) || announcesCorrection(text, passages);
}

export function doubtAboutParts(
  { text, passages }: Report,
  { fields, parts }: Counted,
): string | undefined {
  const counts = fields.length > 0 ? fields : parts;
  const latest = highest(counts, revisionOf);
  if (latest.length < counts.length && mayCountAgain(text, latest))
    return 'An addendum counts nodes too, so some may be counted twice.';
  if (fields.length > 0 || parts.length < 2) return undefined;
  const end = (parts[parts.length - 1] as NodeStatement).passage.index;
  for (let index = (parts[0] as NodeStatement).passage.index + 1; index < end; index++) {
    const { heading, revision } = passages[index] as Passage;
    if (heading === 'diagnosis' && revision === 0)
      return 'The diagnosis is given twice, so some nodes may be counted twice.';
  }
  return undefined;
}
