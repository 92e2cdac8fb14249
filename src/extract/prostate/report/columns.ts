// A two-column checklist, which a scan reads as all the labels and then all the answers.
import type { Span } from '../../../text/span.ts';
import { last, matchAt } from './cues.ts';
import type { Statement } from './statements.ts';

/** By the label's start: its answer's line, or null where labels and answers do not pair off. */
export type Columns = ReadonlyMap<number, Span | null>;

const LABEL_LINE = /[^\n:]{1,80}:[ \r]{0,8}\n/y;
const ANSWER_LINE = /([^\n:]{1,160}?)[ \r]{0,8}(?:\n|$)/y;
const FEWEST_LABELS = 3;
/** Three labels with no answers may be a heading and its subheadings. */
const FEWEST_UNPAIRED_LABELS = 4;

function linesFrom(text: string, from: number, line: RegExp): Span[] {
  const lines: Span[] = [];
  let start = from;
  for (
    let match = matchAt(line, text, start);
    match?.[0].trim();
    match = matchAt(line, text, start)
  ) {
    lines.push({ start, end: start + match[0].length });
    start += match[0].length;
  }
  return lines;
}

export function findColumns(text: string, statements: readonly Statement[]): Columns {
  const columns = new Map<number, Span | null>();
  let readUpTo = 0;
  for (let index = 1; index < statements.length; index++) {
    const { start, cues, heading } = statements[index - 1] as Statement;
    if (start < readUpTo || heading || last(cues)?.kind !== 'colon') continue;
    const below = statements[index] as Statement;
    if (last(below.cues)?.kind !== 'colon') continue;
    const labels = linesFrom(text, start, LABEL_LINE);
    readUpTo = labels.at(-1)?.end ?? start;
    if (labels.length < FEWEST_LABELS) continue;
    const answers = linesFrom(text, text[readUpTo] === '\n' ? readUpTo + 1 : readUpTo, ANSWER_LINE);
    const pairsOff = answers.length === labels.length;
    if (!pairsOff && labels.length < FEWEST_UNPAIRED_LABELS) continue;
    labels.forEach((label, row) =>
      columns.set(label.start, pairsOff ? (answers[row] as Span) : null),
    );
  }
  return columns;
}
