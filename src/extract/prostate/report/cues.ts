// Cues and lists of them. V8 runs a loop slowly until it has optimised the function around it,
// so the rules ask their questions of bits, and leave their loops to the few functions here.
import type { Span } from '../../../text/span.ts';
import { NONE, type Hint, type Kinds, type Term, type Word } from './kinds.ts';

/** A phrase of the lexicon, found in a report. */
export interface Cue extends Span, Kinds {}

/** Cues that are read together, with all their kinds. */
export interface Wording extends Kinds {
  readonly cues: readonly Cue[];
  readonly first: Cue;
}

/** What a list gives beyond its ends: a cue of no kind. */
export const NO_CUE: Cue = { terms: NONE, words: NONE, hints: NONE, start: -1, end: -1 };

export function toCue({ terms, words, hints }: Kinds, start: number, end: number): Cue {
  return { terms, words, hints, start, end };
}

/** The same words, in another sense. */
export function recast({ start, end }: Span, words: Word): Cue {
  return { terms: NONE, words, hints: NONE, start, end };
}

export function cueAt(cues: readonly Cue[], index: number): Cue {
  return index >= 0 && index < cues.length ? (cues[index] as Cue) : NO_CUE;
}

export function lastCue(cues: readonly Cue[]): Cue {
  return cueAt(cues, cues.length - 1);
}

export function toWording(cues: readonly Cue[]): Wording {
  let terms = 0;
  let words = 0;
  let hints = 0;
  for (let index = 0; index < cues.length; index++) {
    const cue = cues[index] as Cue;
    terms |= cue.terms;
    words |= cue.words;
    hints |= cue.hints;
  }
  return { terms, words, hints, cues, first: cueAt(cues, 0) };
}

export function joinWordings(parts: readonly Wording[]): Wording {
  const all: Cue[] = [];
  for (let part = 0; part < parts.length; part++) {
    const { cues } = parts[part] as Wording;
    for (let index = 0; index < cues.length; index++) all.push(cues[index] as Cue);
  }
  return toWording(all);
}

/** The cues that start at `from` or later, and before `to`. */
export function between(cues: readonly Cue[], from: number, to: number): Wording {
  const inside: Cue[] = [];
  for (let index = 0; index < cues.length; index++) {
    const cue = cues[index] as Cue;
    if (cue.start >= from && cue.start < to) inside.push(cue);
  }
  return toWording(inside);
}

/** As `shareKind`, which V8 would slow down if it met yet another shape of object. */
export function isOf(cue: Cue, { terms, words, hints }: Kinds): boolean {
  return ((cue.terms & terms) | (cue.words & words) | (cue.hints & hints)) !== 0;
}

export function cuesOf(cues: readonly Cue[], kinds: Kinds): Cue[] {
  const selected: Cue[] = [];
  for (let index = 0; index < cues.length; index++) {
    if (isOf(cues[index] as Cue, kinds)) selected.push(cues[index] as Cue);
  }
  return selected;
}

/** The index of the first cue, from `from` on, that is of any of the kinds; or -1. */
export function seek(cues: readonly Cue[], kinds: Kinds, from: number): number {
  for (let index = from; index < cues.length; index++) {
    if (isOf(cues[index] as Cue, kinds)) return index;
  }
  return -1;
}

/** The last cue of any of the kinds that ends at `position` or before. */
export function lastBefore(cues: readonly Cue[], kinds: Kinds, position: number): Cue | undefined {
  for (let index = cues.length - 1; index >= 0; index--) {
    const cue = cues[index] as Cue;
    if (cue.end <= position && isOf(cue, kinds)) return cue;
  }
  return undefined;
}

/** The first cue of any of the kinds that starts at `position` or after. */
export function firstFrom(cues: readonly Cue[], kinds: Kinds, position: number): Cue | undefined {
  for (let index = 0; index < cues.length; index++) {
    const cue = cues[index] as Cue;
    if (cue.start >= position && isOf(cue, kinds)) return cue;
  }
  return undefined;
}

export function firstTerm({ cues, terms }: Wording, wanted: Term): Cue | undefined {
  if (!(terms & wanted)) return undefined;
  let index = 0;
  while (!((cues[index] as Cue).terms & wanted)) index++;
  return cues[index];
}

export function firstWord({ cues, words }: Wording, wanted: Word): Cue | undefined {
  if (!(words & wanted)) return undefined;
  let index = 0;
  while (!((cues[index] as Cue).words & wanted)) index++;
  return cues[index];
}

/** Whether each cue is one of these words or hints, and none is a term. */
export function holdsOnly(kinds: Kinds, words: Word, hints: Hint = NONE): boolean {
  return (kinds.terms | (kinds.words & ~words) | (kinds.hints & ~hints)) === 0;
}
