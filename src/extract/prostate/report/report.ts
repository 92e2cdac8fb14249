import type { Span } from '../../../text/span.ts';
import { findColumns, type Columns } from './columns.ts';
import { has, holdsAt, type Cue, type Kind } from './cues.ts';
import { organTracker, revisionTracker, samplingTracker } from './scopes.ts';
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
  /** True under a biopsy's label. A file can hold that report beside the prostatectomy's. */
  readonly isUnderBiopsy: boolean;
}

export interface Report {
  readonly text: string;
  readonly passages: readonly Passage[];
  /** The passages that give results: no history, gross description or legend. */
  readonly results: readonly Passage[];
  readonly columns: Columns;
}

const WITHOUT_RESULTS: ReadonlySet<Section> = new Set(['history', 'narrative', 'gross', 'legend']);
const EMPTY_BOX = /[ \t-]{0,40}(?:\[ ?\]|\( \)|☐|□|_{2,5} )/y;
const TICKED_BOX = /\[[xX✓]\]|\([xX]\) |☒|☑|_[xX✓]_/;

export function parseReport(text: string): Report {
  const statements = withoutUnticked(text, splitStatements(text));
  const sections = assignSections(text, statements);
  const revisionOf = revisionTracker();
  const isOtherOrgan = organTracker(text, statements, sections);
  const isUnderBiopsy = samplingTracker(text);
  const passages = statements.map((statement, index): Passage => {
    const section = sections[index] as Section;
    const { start, end, cues, heading } = statement;
    return {
      start,
      end,
      cues,
      heading,
      index,
      section,
      revision: revisionOf(statement),
      isOtherOrgan: isOtherOrgan(statement, section),
      isUnderBiopsy: isUnderBiopsy(statement, section),
    };
  });
  const results = passages.filter(({ section }) => !WITHOUT_RESULTS.has(section));
  return { text, passages, results, columns: findColumns(text, statements) };
}

/** A paper checklist prints every answer, and only the ticked ones hold. */
function withoutUnticked(text: string, statements: Statement[]): Statement[] {
  const isUnticked = ({ start }: Statement): boolean => holdsAt(EMPTY_BOX, text, start);
  if (!statements.some(isUnticked) || !TICKED_BOX.test(text)) return statements;
  return statements.filter((statement) => !isUnticked(statement));
}

export function resultsAbout({ results }: Report, kind: Kind): Passage[] {
  return results.filter(({ cues }) => has(cues, kind));
}

/** Whether a word such as "previous" or "if" governs the text at `position`. */
export function isAboutAnotherTime(cues: readonly Cue[], position: number): boolean {
  let isOther = false;
  for (const { kind, start } of cues) {
    if (start >= position) break;
    if (kind === 'prior' || kind === 'planned') isOther = true;
    else if (kind === 'now' || kind === 'but' || kind === 'prostatectomy') isOther = false;
  }
  return isOther;
}

const LEADING_CLUTTER = /[^a-z\d]{0,200}(?:\(?[a-z\d]{1,2}\) ?)?/iy;
const LONGEST_QUOTE = 240;

/** The words worth quoting: no list marker, no stray punctuation, and never a whole page. */
export function quote(text: string, { start, end }: Span, focus: number = start): Span {
  const from = end - start > LONGEST_QUOTE ? Math.max(start, focus - LONGEST_QUOTE / 2) : start;
  holdsAt(LEADING_CLUTTER, text, from);
  const tidyStart = Math.min(LEADING_CLUTTER.lastIndex, Math.max(from, focus), end - 1);
  let tidyEnd = Math.min(end, tidyStart + LONGEST_QUOTE);
  while (tidyEnd > tidyStart + 1 && ' \t\r\n,;:-('.includes(text.charAt(tidyEnd - 1))) tidyEnd -= 1;
  return { start: tidyStart, end: tidyEnd };
}
