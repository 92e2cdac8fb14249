// A paper checklist prints every answer, and only the ticked ones hold.
import { allMatches, endOf } from '../../../text/patterns.ts';
import { EMPTY_BOX, TICK, TICKED_BOX } from './plain-characters.ts';

const TICKED = String.raw`\[ ?[xX${TICK}] ?\]|\([xX]\)(?= )|${TICKED_BOX}|_{1,3}[xX${TICK}]_{1,3}`;
const EMPTY = String.raw`\[[ _]{0,2}\]|\( {1,2}\)|${EMPTY_BOX}|(?<!_)_{2,5}(?= )`;
const ANY_TICKED = new RegExp(TICKED);
const BOX = new RegExp(`(${TICKED})|${EMPTY}`, 'g');
/** One of these is in every empty box, and seeking them costs next to nothing. */
const BOX_MARKS = ['[', '( )', '(  )', EMPTY_BOX, '__'];

/** In "Negative [ ] Positive [x]" each box follows its answer. */
function answersComeFirst(line: string, boxes: readonly RegExpExecArray[]): boolean {
  const afterLast = line.slice(endOf(boxes.at(-1) as RegExpExecArray));
  return !/\w/.test(afterLast);
}

function clearLine(line: string): string {
  const boxes = allMatches(BOX, line);
  const [opener] = boxes;
  if (!opener) return line;
  const labelEnd = line.lastIndexOf(':', opener.index) + 1;
  const ends = answersComeFirst(line, boxes)
    ? [labelEnd, ...boxes.map(endOf)]
    : [...boxes.map(({ index }) => index), line.length];
  const options = boxes.map(([box, ticked], index) => {
    const option = line.slice(ends[index], ends[index + 1]);
    return ticked ? option.replace(box, ' '.repeat(box.length)) : ' '.repeat(option.length);
  });
  const cleared = line.slice(0, ends[0]) + options.join('') + line.slice(ends.at(-1));
  // A line of dashes keeps the list together, where a blank line would end it.
  return cleared.trim() === '' ? '-'.repeat(line.length) : cleared;
}

/** Blanks the boxes, and the answers beside the empty ones. */
export function withoutUnticked(text: string): string {
  const isForm = BOX_MARKS.some((mark) => text.includes(mark)) && ANY_TICKED.test(text);
  return isForm ? text.split('\n').map(clearLine).join('\n') : text;
}
