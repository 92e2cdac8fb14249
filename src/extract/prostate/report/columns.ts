// A two-column checklist, which a scan reads as all the labels and then all the answers.
import { holdsAt, matchAt } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import { lastCue } from './cues.ts';
import { Term, Word } from './kinds.ts';
import type { Draft, Passage } from './passage.ts';

/** A label's start, and its answer's line, or null where labels and answers do not pair off. */
type Cell = [number, Span | null];

const LABEL_LINE = /[^\n:]{1,80}:[ \r]{0,8}\n/y;
const ANSWER_LINE = /(?=[^\S\n]{0,160}\S)[^\n:]{1,160}[ \r]{0,8}(?:\n|$)/y;
const BARE_LABEL_LINE = /[a-z][a-z ()/-]{2,40}\r?\n/iy;
const BARE_LABELS_ABOVE = /(?<=(?:^|\n\r?\n)((?:[a-z][a-z ()/-]{2,40}\r?\n){0,20}))/iy;
const EMPTY_LINE = / {0,8}\r?\n/y;
/** More than any checklist has. */
const MOST_LINES = 64;
const FEWEST_LABELS = 3;
/** Three labels with no answers may be a heading and its subheadings. */
const FEWEST_UNPAIRED_LABELS = 4;

function linesFrom(text: string, from: number, line: RegExp): Span[] {
  const lines: Span[] = [];
  let start = from;
  while (lines.length < MOST_LINES && holdsAt(line, text, start)) {
    lines.push({ start, end: line.lastIndex });
    start = line.lastIndex;
  }
  return lines;
}

function endsInColon({ label, cues }: Passage): boolean {
  return label !== undefined && lastCue(cues).words === Word.colon;
}

function isBareLabel({ terms, words }: Passage): boolean {
  return (terms & Term.anyTopic) !== 0 && !(words & (Word.anyVerdict | Word.colon));
}

function answersFrom(text: string, from: number): Span[] {
  return linesFrom(
    text,
    holdsAt(EMPTY_LINE, text, from) ? EMPTY_LINE.lastIndex : from,
    ANSWER_LINE,
  );
}

/** The first label may also be a heading, such as "Procedure:", or the labels may stand under one. */
function pairLabels(text: string, all: readonly Span[], isHeaded: boolean): Cell[] {
  const answers = answersFrom(text, all.at(-1)?.end ?? 0);
  const labels = isHeaded && answers.length !== all.length ? all.slice(1) : all;
  const pairsOff = answers.length === labels.length;
  if (labels.length < (pairsOff ? FEWEST_LABELS : FEWEST_UNPAIRED_LABELS)) return [];
  return labels.map(({ start }, row) => [start, pairsOff ? (answers[row] as Span) : null]);
}

/** With no colons, a paragraph of labels must be followed by as many answers. */
function pairBareLabels(text: string, position: number): Cell[] {
  const above = matchAt(BARE_LABELS_ABOVE, text, position)?.[1];
  const labels =
    above === undefined ? [] : linesFrom(text, position - above.length, BARE_LABEL_LINE);
  const end = labels.at(-1)?.end ?? position;
  if (labels.length < FEWEST_UNPAIRED_LABELS || !holdsAt(EMPTY_LINE, text, end)) return [];
  return pairLabels(text, labels, false).filter(([, answer]) => answer !== null);
}

/** Gives each label of such a checklist its `cell`. */
export function markColumns(text: string, statements: readonly Draft[]): void {
  const cells: Cell[] = [];
  let readUpTo = 0;
  for (let index = 1; index < statements.length; index++) {
    const statement = statements[index - 1] as Draft;
    const below = statements[index] as Draft;
    if (statement.start < readUpTo) continue;
    if (endsInColon(statement) && endsInColon(below)) {
      const labels = linesFrom(text, statement.start, LABEL_LINE);
      if (labels.length > 0) readUpTo = (labels[labels.length - 1] as Span).end;
      if (labels.length >= FEWEST_LABELS)
        cells.push(...pairLabels(text, labels, statement.heading !== undefined));
    } else if (isBareLabel(statement) && isBareLabel(below)) {
      cells.push(...pairBareLabels(text, statement.start));
    }
  }
  if (cells.length === 0) return;
  const byStart = new Map(cells);
  statements.forEach((statement) => (statement.cell = byStart.get(statement.start)));
}
