import type { Span } from '../../../text/span.ts';
import { findColumns, type Columns } from './columns.ts';
import { holdsAt } from './cues.ts';
import { mend } from './mend.ts';
import { markOtherOrgan } from './organs.ts';
import type { Passage } from './passage.ts';
import { assignRevisions } from './revisions.ts';
import { assignSections } from './sections.ts';
import { SIGN } from './signs.ts';
import { splitStatements } from './statements.ts';

export type { Passage };

type Subject = 'grade' | 'stage' | 'spread' | 'nodes' | 'margin' | 'residual';

export interface Report {
  readonly text: string;
  readonly passages: readonly Passage[];
  /** The passages that give results: no history, gross description or legend. */
  readonly results: readonly Passage[];
  /** Whether any result is about another organ. */
  readonly hasOtherOrgan: boolean;
  /** The results that each reader starts from. */
  readonly about: Readonly<Record<Subject, readonly Passage[]>>;
  readonly columns: Columns;
}

function givesResults({ section }: Passage): boolean {
  return section !== 'history' && section !== 'gross' && section !== 'legend';
}

function indexBySubject(results: readonly Passage[]): Report['about'] {
  const about: Record<Subject, Passage[]> = {
    grade: [],
    stage: [],
    spread: [],
    nodes: [],
    margin: [],
    residual: [],
  };
  for (const passage of results) {
    const { signs } = passage;
    if (signs & SIGN.ofGrade) about.grade.push(passage);
    if (signs & SIGN.ofStage) about.stage.push(passage);
    if (signs & SIGN.ofSpread) about.spread.push(passage);
    if (signs & SIGN.ofNodes) about.nodes.push(passage);
    if (signs & SIGN.ofMargin) about.margin.push(passage);
    if (signs & SIGN.ofResidual) about.residual.push(passage);
  }
  return about;
}

export function parseReport(source: string): Report {
  const text = mend(source);
  const passages = splitStatements(text);
  assignSections(text, passages);
  assignRevisions(passages);
  const hasOtherOrgan = markOtherOrgan(text, passages);
  const results = passages.filter(givesResults);
  return {
    text,
    passages,
    results,
    hasOtherOrgan: hasOtherOrgan && results.some(({ isOtherOrgan }) => isOtherOrgan),
    about: indexBySubject(results),
    columns: findColumns(text, passages),
  };
}

const LEADING_CLUTTER = /[^a-z\d]{0,200}(?:\(?[a-z\d]{1,2}\) ?)?/iy;
const TRAILING_CLUTTER = ' \t\r\n,;:-(';
const LONGEST_QUOTE = 240;

/** The words worth quoting around `focus`: no list marker, no stray marks, never a whole page. */
export function quote(text: string, { start, end }: Span, focus: number = end): Span {
  const isLong = end - start > LONGEST_QUOTE && focus < end;
  const from = isLong ? Math.max(start, focus - LONGEST_QUOTE / 2) : start;
  holdsAt(LEADING_CLUTTER, text, from);
  const tidyStart = Math.min(LEADING_CLUTTER.lastIndex, Math.max(from, focus), end - 1);
  let tidyEnd = Math.min(end, tidyStart + LONGEST_QUOTE);
  while (tidyEnd > tidyStart + 1 && TRAILING_CLUTTER.includes(text.charAt(tidyEnd - 1))) tidyEnd--;
  return { start: tidyStart, end: tidyEnd };
}
