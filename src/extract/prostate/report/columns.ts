// A two-column checklist, which a scan reads as all the labels and then all the answers.
import type { Span } from '../../../text/span.ts';
import { holdsAt, last, matchAt } from './cues.ts';
import type { Statement } from './passage.ts';
import { bears, SIGN } from './signs.ts';

/** By the label's start: its answer's line, or null where labels and answers do not pair off. */
export type Columns = ReadonlyMap<number, Span | null>;

const LABEL_LINE = /[^\n:]{1,80}:[ \r]{0,8}\n/y;
const ANSWER_LINE = /([^\n:]{1,160}?)[ \r]{0,8}(?:\n|$)/y;
const BARE_LABEL_LINE = /[a-z][a-z ()/-]{2,40}\r?\n/iy;
const BARE_LABELS_ABOVE = /(?<=(?:^|\n\r?\n)((?:[a-z][a-z ()/-]{2,40}\r?\n){0,20}))/iy;
const EMPTY_LINE = / {0,8}\r?\n/y;
/** More than any checklist has. */
const MOST_LINES = 64;
const FEWEST_LABELS = 3;
/** Three labels with no answers may be a heading and its subheadings. */
const FEWEST_UNPAIRED_LABELS = 4;
const MAY_BE_LABEL = SIGN.colon | SIGN.topic;

function linesFrom(text: string, from: number, line: RegExp): Span[] {
  const lines: Span[] = [];
  let start = from;
  for (
    let match = matchAt(line, text, start);
    match?.[0].trim() && lines.length < MOST_LINES;
    match = matchAt(line, text, start)
  ) {
    lines.push({ start, end: start + match[0].length });
    start += match[0].length;
  }
  return lines;
}

function awaitsAnswer(statement: Statement): boolean {
  return bears(statement, SIGN.colon) && last(statement.cues)?.kind === 'colon';
}

function isBareLabel(statement: Statement): boolean {
  return bears(statement, SIGN.topic) && !bears(statement, SIGN.verdict | SIGN.colon);
}

function answersFrom(text: string, from: number): Span[] {
  return linesFrom(
    text,
    holdsAt(EMPTY_LINE, text, from) ? EMPTY_LINE.lastIndex : from,
    ANSWER_LINE,
  );
}

/** The first label may also be a heading, such as "Procedure:", or the labels may stand under one. */
function pairLabels(
  text: string,
  all: readonly Span[],
  isHeaded: boolean,
): [number, Span | null][] {
  const answers = answersFrom(text, all.at(-1)?.end ?? 0);
  const labels = isHeaded && answers.length !== all.length ? all.slice(1) : all;
  const pairsOff = answers.length === labels.length;
  if (labels.length < (pairsOff ? FEWEST_LABELS : FEWEST_UNPAIRED_LABELS)) return [];
  return labels.map(({ start }, row) => [start, pairsOff ? (answers[row] as Span) : null]);
}

/** With no colons, a paragraph of labels must be followed by as many answers. */
function pairBareLabels(text: string, position: number): [number, Span | null][] {
  const above = matchAt(BARE_LABELS_ABOVE, text, position)?.[1];
  const labels =
    above === undefined ? [] : linesFrom(text, position - above.length, BARE_LABEL_LINE);
  const end = labels.at(-1)?.end ?? position;
  if (labels.length < FEWEST_UNPAIRED_LABELS || !holdsAt(EMPTY_LINE, text, end)) return [];
  return pairLabels(text, labels, false).filter(([, answer]) => answer !== null);
}

export function findColumns(text: string, statements: readonly Statement[]): Columns {
  const columns = new Map<number, Span | null>();
  let readUpTo = 0;
  for (let index = 1; index < statements.length; index++) {
    const statement = statements[index - 1] as Statement;
    const below = statements[index] as Statement;
    if (statement.start < readUpTo || !(statement.signs & below.signs & MAY_BE_LABEL)) continue;
    let pairs: [number, Span | null][];
    if (awaitsAnswer(statement) && awaitsAnswer(below)) {
      const labels = linesFrom(text, statement.start, LABEL_LINE);
      readUpTo = labels.at(-1)?.end ?? readUpTo;
      pairs =
        labels.length < FEWEST_LABELS
          ? []
          : pairLabels(text, labels, statement.heading !== undefined);
    } else if (isBareLabel(statement) && isBareLabel(below)) {
      pairs = pairBareLabels(text, statement.start);
    } else {
      continue;
    }
    for (const [start, answer] of pairs) columns.set(start, answer);
  }
  return columns;
}
