// Chooses among the places where a report gives the same value, and says when they disagree.
import { has } from './report/cues.ts';
import type { Passage } from './report/report.ts';
import type { Section } from './report/sections.ts';

export interface Mention {
  readonly passage: Passage;
}

const AUTHORITY: Partial<Record<Section, number>> = {
  diagnosis: 3,
  synopsis: 3,
  opening: 3,
  specimen: 3,
  microscopy: 2,
  comment: 1,
};

export function authorityOf({ passage }: Mention): number {
  return AUTHORITY[passage.section] ?? 0;
}

export function highest<Item>(items: readonly Item[], rank: (item: Item) => number): Item[] {
  const best = items.reduce((most, item) => Math.max(most, rank(item)), -Infinity);
  return items.filter((item) => rank(item) === best);
}

/** The items that pass, unless none does. */
export function preferring<Item>(
  items: readonly Item[],
  passes: (item: Item) => boolean,
): readonly Item[] {
  const passing = items.filter(passes);
  return passing.length > 0 ? passing : items;
}

/** The latest addendum outranks the original, and a diagnosis or synopsis outranks a comment. */
export function mostAuthoritative<One extends Mention>(mentions: readonly One[]): One[] {
  return highest(
    highest(mentions, ({ passage }) => passage.revision),
    authorityOf,
  );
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
    ({ revision, cues, start, end }) =>
      revision > 0 && (has(cues, 'now') || CORRECTING.test(text.slice(start, end))),
  );
}
