import { markColumns } from './columns.ts';
import { mend } from './mend.ts';
import { markOtherOrgan } from './organs.ts';
import type { Passage } from './passage.ts';
import { assignRevisions } from './revisions.ts';
import { assignSections } from './sections.ts';
import { splitStatements } from './statements.ts';
import { Hint, Term, Word } from './kinds.ts';

export interface Report {
  readonly source: string;
  /** The source, mended. */
  readonly text: string;
  readonly passages: readonly Passage[];
  /** The passages that give results: no history, gross description or legend. */
  readonly results: readonly Passage[];
  /** Whether any result is about another organ. */
  readonly hasOtherOrgan: boolean;
  /** The results that each reader starts from. */
  readonly about: Readonly<Record<Subject, readonly Passage[]>>;
}

type Subject = 'grade' | 'stage' | 'spread' | 'nodes' | 'margin' | 'residual';

function indexBySubject(results: readonly Passage[]): Report['about'] {
  const grade: Passage[] = [];
  const stage: Passage[] = [];
  const spread: Passage[] = [];
  const nodes: Passage[] = [];
  const margin: Passage[] = [];
  const residual: Passage[] = [];
  for (let index = 0; index < results.length; index++) {
    const passage = results[index] as Passage;
    const { terms, words, hints } = passage;
    if (terms & Term.anyGrade || hints & Hint.plus) grade.push(passage);
    if (terms & Term.stage || hints & Hint.anyStageCode) stage.push(passage);
    if (terms & Term.anySpread) spread.push(passage);
    if (terms & Term.node) nodes.push(passage);
    if (terms & (Term.margin | Term.ink) || words & Word.final) margin.push(passage);
    if (hints & (Hint.rCode | Hint.complete | Hint.incomplete)) residual.push(passage);
  }
  return { grade, stage, spread, nodes, margin, residual };
}

function toReport(source: string, text: string): Report {
  const { statements, headed } = splitStatements(text);
  const results = assignSections(text, statements, headed);
  assignRevisions(text, statements, headed);
  markColumns(text, statements);
  const hasOtherOrgan =
    markOtherOrgan(text, statements) && results.some(({ isOtherOrgan }) => isOtherOrgan);
  const about = indexBySubject(results);
  return { source, text, passages: statements, results, hasOtherOrgan, about };
}

/** Each step goes through all the reports in turn, while its code is in the processor's cache. */
export function parseReports(sources: readonly string[]): Report[] {
  return sources.map(mend).map((text, index) => toReport(sources[index] as string, text));
}

export function parseReport(source: string): Report {
  return parseReports([source])[0] as Report;
}
