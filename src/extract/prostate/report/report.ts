import type { Span } from '../../../text/span.ts';
import { findColumns, type Columns } from './columns.ts';
import { has, holdsAt, type Kind } from './cues.ts';
import { mend } from './mend.ts';
import { findOtherOrgan } from './organs.ts';
import { assignRevisions, findIdleRevisions } from './revisions.ts';
import { assignSections, type Section } from './sections.ts';
import { splitStatements, type Statement } from './statements.ts';

/** A statement, with what the text around it says about it. */
export interface Passage extends Statement {
  /** Its place in `Report.passages`. */
  readonly index: number;
  readonly section: Section;
  /** 0 in the original report, 1 in its first addendum or amendment, and so on. */
  readonly revision: number;
  /** True for the bladder's part of a cystoprostatectomy report. */
  readonly isOtherOrgan: boolean;
}

const ANCHORS = {
  grade: ['gleason', 'gradeGroup', 'plus', 'primary', 'secondary', 'tertiary'],
  stage: ['stage', 'tCode', 'nCode', 'mCode'],
  spread: ['extension', 'fat', 'confined', 'vesicle', 'bladderNeck', 'neighbour'],
  nodes: ['node'],
  margin: ['margin', 'ink', 'final'],
  residual: ['rCode', 'complete', 'incomplete'],
} as const satisfies Record<string, readonly Kind[]>;

type Subject = keyof typeof ANCHORS;

export interface Report {
  readonly text: string;
  readonly passages: readonly Passage[];
  /** The passages that give results: no history, gross description or legend. */
  readonly results: readonly Passage[];
  /** The results that each reader starts from. */
  readonly about: Readonly<Record<Subject, readonly Passage[]>>;
  readonly columns: Columns;
}

const SUBJECT_OF = new Map<Kind, Subject>(
  Object.entries(ANCHORS).flatMap(([subject, kinds]) =>
    kinds.map((kind) => [kind, subject as Subject]),
  ),
);

export function givesResults({ section }: Passage): boolean {
  return section !== 'history' && section !== 'gross' && section !== 'legend';
}

function toPassages(text: string, statements: readonly Statement[]): Passage[] {
  const sections = assignSections(text, statements);
  const revisions = assignRevisions(statements);
  const idleRevisions = findIdleRevisions(statements, revisions);
  const ofOtherOrgan = findOtherOrgan(text, statements, sections);
  const passages: Passage[] = [];
  for (const statement of statements) {
    const { start, end, cues, label, heading } = statement;
    const index = passages.length;
    const isIdle = idleRevisions.has(revisions[index] as number);
    const own = sections[index] as Section;
    const section = isIdle && own === 'diagnosis' && !has(cues, 'node') ? 'comment' : own;
    const revision = isIdle ? 0 : (revisions[index] as number);
    const isOtherOrgan = ofOtherOrgan.size > 0 && ofOtherOrgan.has(statement);
    passages.push({ start, end, cues, label, heading, index, section, revision, isOtherOrgan });
  }
  return passages;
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
    for (const { role, kind } of passage.cues) {
      const subject = role === 'topic' || role === 'context' ? SUBJECT_OF.get(kind) : undefined;
      const anchored = subject && about[subject];
      if (anchored && (anchored.length === 0 || anchored[anchored.length - 1] !== passage))
        anchored.push(passage);
    }
  }
  return about;
}

export function parseReport(source: string): Report {
  const text = mend(source);
  const passages = toPassages(text, splitStatements(text));
  const results = passages.filter(givesResults);
  return {
    text,
    passages,
    results,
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
