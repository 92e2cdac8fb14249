// Which part of the gland a claim is about, and whether further tissue lies over it.
import type { Claim } from '../claims/index.ts';
import { cueAt, toWording, type Cue } from '../report/cues.ts';
import { Term, Word } from '../report/kinds.ts';

const TURN = Word.anyVerdict | Word.but | Word.rest;

function sidesOf(text: string, cues: readonly Cue[]): string[] {
  const initials = cues
    .filter(({ terms }) => terms === Term.side)
    .map(({ start }) => text.charAt(start).toLowerCase());
  return initials.includes('b') ? ['l', 'r'] : initials;
}

/** The bladder neck is at the base, and the vesicles are beside the vasa. */
function regionsOf(terms: Term): Term {
  const base = terms & Term.bladderNeck ? Term.base : 0;
  const vas = terms & Term.vesicle ? Term.vas : 0;
  return (terms & (Term.apex | Term.base | Term.surface | Term.vas)) | base | vas;
}

/** Whether tissue taken at `further` lies over every site that `involved` names. */
export function covers(text: string, further: readonly Cue[], involved: readonly Cue[]): boolean {
  const takenSides = sidesOf(text, further);
  const missesSide = sidesOf(text, involved).some((side) => !takenSides.includes(side));
  if (takenSides.length > 0 && missesSide) return false;
  const { terms, words } = toWording(involved);
  const regions = regionsOf(terms);
  const ends = regions & ~Term.surface;
  // "Anterior apex" is one site, which tissue from the apex covers.
  const wanted = ends && !(words & Word.anyListJoiner) ? ends : regions;
  return !(wanted & ~regionsOf(toWording(further).terms));
}

/** The index of the last cue in the range that is one of the words, or else the one before it. */
function lastIndexIn(cues: readonly Cue[], from: number, to: number, words: Word): number {
  let index = to - 1;
  while (index >= from && !((cues[index] as Cue).words & words)) index--;
  return index;
}

/** The claim's own cues and those that follow, up to where the passage turns to something else. */
export function involvedCues({ passage: { cues }, said }: Claim): readonly Cue[] {
  let from = 0;
  let to = cues.length;
  if (said.cues !== cues) {
    while (from < to && !said.cues.includes(cues[from] as Cue)) from++;
    while (to > from && !said.cues.includes(cues[to - 1] as Cue)) to--;
  }
  const lastClear = lastIndexIn(cues, from, to, Word.anyDenial);
  // In "apex negative, base positive" the site is after the clear one; otherwise it is before.
  const isAfterClear =
    lastClear < from ||
    (lastIndexIn(cues, from, to, Word.involved) > lastClear &&
      lastIndexIn(cues, from, lastClear, Word.involved) < from);
  if (!isAfterClear)
    return cues.slice(from, Math.max(from, lastIndexIn(cues, from, lastClear, Word.anyJoiner)));
  let turn = to;
  while (turn < cues.length && !(cueAt(cues, turn).words & TURN)) turn++;
  const end = turn === cues.length ? turn : lastIndexIn(cues, to, turn + 1, Word.anyJoiner);
  return cues.slice(lastClear + 1, Math.max(to, end));
}
