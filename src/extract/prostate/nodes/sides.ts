// A count that one line gives side by side: "three right and four left", "two from each side".
import { findNumbers, NUMBER, STARTS, sumOf, toCount, type WrittenCount } from './numbers.ts';
import { LEFT, placesIn, RIGHT, SIDES } from './parts.ts';

const FROM_EACH_SIDE = new RegExp(
  String.raw`${STARTS}(?<! of )(${NUMBER})(?: \(\d{1,2}\))?(?: [a-z-]{1,20}){0,6}? \(?(?:(?:from|on|in) each|per) side\b|\beach side(?: [a-z]{1,12}){1,2} (${NUMBER})\b`,
  'i',
);
/** With one of these, a number counts some of the nodes, and not those of a side. */
const SOME_OF_THEM = /\bof (?:which|them|these)|including/i;

/** Whether each number has one side after it, or each has one before it, and both are named. */
function pairOff(line: string, numbers: readonly WrittenCount[]): boolean {
  const gaps = [0, ...numbers.map(({ end }) => end)].map(
    (start, index) => placesIn(line.slice(start, numbers[index]?.start)) & SIDES,
  );
  // A label may name both sides first: "Bilateral nodes: left 3, right 4".
  const lead = line.slice(0, numbers[0]?.start);
  const opener = placesIn(lead.slice(lead.search(/[:(](?=[^:(]*\b(?:left|right))/i) + 1)) & SIDES;
  const isPaired = (sides: readonly number[]): boolean =>
    sides.includes(LEFT) &&
    sides.includes(RIGHT) &&
    sides.every((side) => side === LEFT || side === RIGHT);
  return isPaired(gaps.slice(1)) || isPaired([opener, ...gaps.slice(1, -1)]);
}

/** "Nine nodes (four left, five right)" has its total first, and "all nine" comes last. */
function withoutTotal(numbers: readonly WrittenCount[]): readonly WrittenCount[] {
  const half = sumOf(numbers) / 2;
  if (numbers[0]?.count === half) return numbers.slice(1);
  return numbers.at(-1)?.count === half ? numbers.slice(0, -1) : [];
}

/** The nodes of both sides together, if that accounts for every number in the line. */
export function countBySide(line: string): number | undefined {
  const numbers = findNumbers(line);
  const each = FROM_EACH_SIDE.exec(line);
  if (each) {
    const ofOne = toCount(each[1] ?? each[2]);
    const others = numbers.filter(({ count }) => count > 0 && count !== 2 * ofOne);
    return others.length === 1 ? 2 * ofOne : undefined;
  }
  if (numbers.length < 2) return undefined;
  const addends = numbers.length > 2 ? withoutTotal(numbers) : [];
  if (addends.length > 0)
    return pairOff(line, addends) && !pairOff(line, numbers) ? sumOf(addends) : undefined;
  return pairOff(line, numbers) && !SOME_OF_THEM.test(line) ? sumOf(numbers) : undefined;
}
