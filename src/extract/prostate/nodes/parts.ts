// Which part of the case a statement on nodes belongs to, and where its nodes are from.
import { allMatches, holdsAt } from '../../../text/patterns.ts';
import { Term, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import { wordsIn } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { findNumbers } from './numbers.ts';

export interface Part {
  /** The line that labels it, or else the statement itself. */
  readonly opener: Passage;
  /** Whether it has a letter or a number, as in "B." and "Part 2". */
  readonly isListed: boolean;
  /** A bit for each side and each group of nodes that it names. */
  readonly places: number;
}

export const LEFT = 1;
export const RIGHT = 2;
export const SIDES = LEFT | RIGHT;
const PELVIS = 4;
/** Each capture is the next bit. */
const PLACE =
  /\b(left|lt)\b|\b(right|rt)\b|(pelvi)|(obturator)|(iliac)|(hypogastric)|(sacral)|((?:peri|pre)-?prostatic)|(aortic)|(sentinel)|(anterior)|(vesical)|(external)|(internal)|(common)|bilateral|both sides/gi;
const MARKER = String.raw`(?:[A-Z]|\d{1,2})`;
const MARKED = new RegExp(
  String.raw`(?<=(?:^|\n|\. )\W{0,8}${MARKER}\.\s{0,8})|\W{0,8}(?:${MARKER}\)|[A-Z]:|\d{1,2}\.\d|(?:P[aA][rR][tT]|Specimen|SPECIMEN|Preparation) ?${MARKER}\b)`,
  'y',
);
/** In statements. */
const LABEL_REACH = 4;
const OF_THE_GLAND = (Term.anyTopic & ~(Term.node | Term.otherTopic)) | Term.prostatectomy;

export function placesIn(words: string): number {
  let places = 0;
  for (const match of allMatches(PLACE, words)) {
    const capture = match.findIndex((word, index) => index > 0 && word !== undefined);
    places |= capture > 0 ? 1 << (capture - 1) : SIDES;
  }
  return places;
}

/** One side, or one group of nodes. */
export function isOnePlace(places: number): boolean {
  const sides = places & SIDES;
  return sides === LEFT || sides === RIGHT || (places & ~(SIDES | PELVIS)) !== 0;
}

/** "Left pelvic nodes, excision" and "RIGHT OBTURATOR", with no result. */
function isBareLabel(text: string, passage: Passage): boolean {
  const { terms, words, first, end } = passage;
  if (!(terms & (Term.node | Term.side)) || terms & Term.anyCancer) return false;
  if (words & (Word.anyVerdict | Word.count)) return false;
  return findNumbers(wordsIn(text, { start: first.start, end })).length === 0;
}

function labelsItself({ label }: Passage): boolean {
  if (!label || label.words & (Word.count | Word.involved | Word.detail)) return false;
  return (label.terms & (Term.node | Term.side)) !== 0;
}

function openerOf({ text, passages }: Report, passage: Passage): Passage {
  let listed: Passage | undefined;
  for (let index = passage.index; index >= 0 && index > passage.index - LABEL_REACH; index--) {
    const line = passages[index] as Passage;
    if (isBareLabel(text, line)) return line;
    // "A." under a label only numbers that part's findings.
    if (listed || (line !== passage && line.terms & OF_THE_GLAND)) break;
    if (labelsItself(line)) return line;
    if (holdsAt(MARKED, text, line.start)) listed = line;
    if (line.heading) break;
  }
  return listed ?? passage;
}

export function partOf(report: Report, passage: Passage): Part {
  const { text } = report;
  const opener = openerOf(report, passage);
  const own = placesIn(wordsIn(text, passage));
  const above = opener === passage ? 0 : placesIn(wordsIn(text, opener));
  return {
    opener,
    isListed: holdsAt(MARKED, text, opener.start) || holdsAt(MARKED, text, passage.start),
    // "Three left nodes" under "Bilateral nodes".
    places: own | (own & SIDES ? above & ~SIDES : above),
  };
}
