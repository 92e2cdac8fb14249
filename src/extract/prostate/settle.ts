// Chooses among the places where a report gives the same value, and says when they disagree.
import { holdsAt } from '../../text/patterns.ts';
import type { Span } from '../../text/span.ts';
import { Hint } from './report/kinds.ts';
import type { Passage } from './report/passage.ts';
import { ARROW } from './report/plain-characters.ts';
import { isAboutAnotherTime } from './report/time.ts';

export interface Mention {
  readonly passage: Passage;
}

export function authorityOf({ passage }: Mention): number {
  switch (passage.section) {
    case 'diagnosis':
    case 'synopsis':
    case 'opening':
    case 'specimen':
      return 3;
    case 'microscopy':
      return 2;
    case 'comment':
      return 1;
    default:
      return 0;
  }
}

export function revisionOf({ passage }: Mention): number {
  return passage.revision;
}

export function highest<Item>(
  items: readonly Item[],
  rank: (item: Item) => number,
): readonly Item[] {
  if (items.length < 2) return items;
  let leaders = [items[0] as Item];
  let best = rank(items[0] as Item);
  for (let index = 1; index < items.length; index++) {
    const item = items[index] as Item;
    const own = rank(item);
    if (own > best) leaders = [item];
    else if (own === best) leaders.push(item);
    best = Math.max(best, own);
  }
  return leaders;
}

/** The items that pass, unless none does. */
export function preferring<Item>(
  items: readonly Item[],
  passes: (item: Item) => boolean,
): readonly Item[] {
  if (items.length < 2) return items;
  const passing = items.filter(passes);
  return passing.length > 0 ? passing : items;
}

/** The latest addendum outranks the original, and a diagnosis or synopsis outranks a comment. */
export function mostAuthoritative<One extends Mention>(mentions: readonly One[]): readonly One[] {
  return highest(highest(mentions, revisionOf), authorityOf);
}

export function placeOf({ section, revision }: Passage): string {
  if (revision > 0) return 'the addendum';
  if (section === 'opening' || section === 'specimen') return 'the diagnosis';
  return section === 'frozen' ? 'the frozen section' : `the ${section}`;
}

export function disagreement(
  one: Mention,
  value: string,
  other: Mention,
  otherValue: string,
): string {
  const [here, there] = [placeOf(one.passage), placeOf(other.passage)];
  if (here === there) return `The report gives both ${value} and ${otherValue}.`;
  return `The report gives ${value} in ${here} but ${otherValue} in ${there}.`;
}

const CORRECTING =
  /amend|correct|revis|supersed|replac|chang|error|review|updat|(?:up|down)(?:grad|stag)|deeper|levels/i;

/** An addendum that differs from the original without saying why may be a slip, or another case. */
export function announcesCorrection(text: string, passages: readonly Passage[]): boolean {
  return passages.some(
    ({ revision, hints, start, end }) =>
      revision > 0 && (hints & Hint.now || CORRECTING.test(text.slice(start, end))),
  );
}

/** A value, where it is written. */
export interface Located extends Mention, Span {}

const FILLER = '(?: (?:a|an|the|gleason|score|grade|group|stage|of|as)){0,4}[ (]{1,2}';
const AFTER_CONTRAST = new RegExp(
  String.raw`(?<=(?:\b(?:from|not|than|versus|vs\.?)|\(was)${FILLER})`,
  'iy',
);
const AFTER_WAS = new RegExp(String.raw`(?<=\bwas${FILLER})`, 'iy');
const THEN_ANOTHER = new RegExp(
  String.raw`[^.\n]{0,40}?(?:\bto\b|\bnow\b|${ARROW}|->)[^.\n]{0,24}?\d`,
  'iy',
);
const THEN_ARROW = new RegExp(String.raw`(?: ?= ?\d{1,2})? ?(?:${ARROW}|->)`, 'y');
const REPLACED = String.raw`changed|corrected|amended|revised|replaced|(?:up|down)graded|incorrect|in error|an? (?:\w{1,20} )?(?:error|mistake|typo)`;
const THEN_REPLACED = new RegExp(
  String.raw`[^.\n]{0,30}?\b(?:is|was|has been|should be) (?:\w{1,20} )?(?:${REPLACED})`,
  'iy',
);

/** The old value in "from 3+4 to 4+3", "4+3, not 3+4" and "3+4 was corrected". */
export function isRetracted(text: string, { passage, start, end }: Located): boolean {
  if (isAboutAnotherTime(passage, start)) return true;
  if (passage.revision === 0 && !(passage.hints & Hint.now)) return false;
  if (holdsAt(THEN_REPLACED, text, end) || holdsAt(THEN_ARROW, text, end)) return true;
  if (holdsAt(AFTER_CONTRAST, text, start)) return true;
  return holdsAt(AFTER_WAS, text, start) && holdsAt(THEN_ANOTHER, text, end);
}
