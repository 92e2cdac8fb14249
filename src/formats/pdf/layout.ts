/** Text drawn without a jump, in points along its direction; `baseline` grows upward. */
export interface Run {
  text: string;
  end: number;
  readonly start: number;
  readonly baseline: number;
  readonly size: number;
  /** In steps of `DIRECTION_STEP`. */
  readonly direction: number;
}

/** Ten degrees. */
export const DIRECTION_STEP = Math.PI / 18;

type Line = [Run, ...Run[]];

/** In multiples of the font's size. */
const SAME_LINE = 0.5;
export const CELL_GAP = 0.8;
const PARAGRAPH_GAP = 2.2;

const MIN_WRAPPED_LENGTH = 70;
/** "b.", "o" as a bullet, a field's label or "pT3a". */
const LIST_MARK = /^(?:[a-z][.)]|o|.*:|.*[A-Z].*)$/;

const MIN_PROSE_RUNS = 3;
const MIN_PROSE_RUN_LENGTH = 28;

/**
 * A form may draw all its labels and then all its values, so short runs join the line that they
 * are level with. A second column of prose keeps to itself.
 */
export function layOutPage(runs: readonly Run[]): string {
  const lines: Line[] = [];
  for (const flow of splitWhereTextClimbs(runs)) {
    const searchFrom = isProse(flow) && !answersLabels(flow, lines) ? lines.length : 0;
    for (const run of flow) {
      const level = lines.findLastIndex(([first]) => isLevel(first, run));
      if (level >= searchFrom) lines[level]?.push(run);
      else lines.push([run]);
    }
  }
  const margin = runs.reduce((widest, { end }) => Math.max(widest, end), -Infinity);
  const parts = lines.map(
    (line, index) => breakBefore(line, lines[index - 1], margin) + joinRuns(line),
  );
  return parts.join('');
}

function splitWhereTextClimbs(runs: readonly Run[]): Run[][] {
  const flows: Run[][] = [];
  for (const [index, run] of runs.entries()) {
    const previous = runs[index - 1];
    if (!previous || run.baseline - previous.baseline > SAME_LINE * run.size) flows.push([]);
    flows.at(-1)?.push(run);
  }
  return flows;
}

function isProse(flow: readonly Run[]): boolean {
  const length = flow.reduce((sum, { text }) => sum + text.length, 0);
  return flow.length >= MIN_PROSE_RUNS && length >= MIN_PROSE_RUN_LENGTH * flow.length;
}

function answersLabels(flow: readonly Run[], lines: readonly Line[]): boolean {
  const labels = lines.flat().filter(({ text }) => text.endsWith(':'));
  const answers = flow.filter((run) => labels.some((label) => isLevel(label, run)));
  return answers.length > flow.length / 2;
}

function isLevel(a: Run, b: Run): boolean {
  const tolerance = SAME_LINE * Math.min(a.size, b.size);
  return a.direction === b.direction && Math.abs(a.baseline - b.baseline) <= tolerance;
}

function breakBefore(line: Line, above: Line | undefined, margin: number): string {
  if (!above) return '';
  const [[first], [previous]] = [line, above];
  if (Math.abs(previous.baseline - first.baseline) > PARAGRAPH_GAP * first.size) return '\n\n';
  return line.length === 1 && above.length === 1 && isWrapped(previous, first, margin) ? ' ' : '\n';
}

/** The line broke in mid-sentence only because the next word had no room. */
function isWrapped(previous: Run, next: Run, margin: number): boolean {
  const word = /^[a-z]\S*/.exec(next.text)?.[0];
  if (!word || previous.text.length < MIN_WRAPPED_LENGTH || LIST_MARK.test(word)) return false;
  return previous.end + ((word.length + 1) * (next.end - next.start)) / next.text.length > margin;
}

function joinRuns(line: Line): string {
  const runs = line.toSorted((a, b) => a.start - b.start);
  const parts = runs.map((run, index) => {
    const previous = runs[index - 1];
    if (!previous) return run.text;
    return `${run.start - previous.end > CELL_GAP * run.size ? '\t' : ' '}${run.text}`;
  });
  return parts.join('');
}
