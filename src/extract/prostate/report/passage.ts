import type { Span } from '../../../text/span.ts';
import { NO_CUE, toWording, type Cue, type Wording } from './cues.ts';
import { NONE, shareKind, Word, type Hint, type Kinds, type Term } from './kinds.ts';
import type { Heading } from './lexicon.ts';

export type Section =
  | 'diagnosis'
  | 'synopsis'
  | 'microscopy'
  | 'comment'
  | 'frozen'
  | 'gross'
  | 'history'
  | 'legend'
  | 'specimen'
  /** Before the first heading. */
  | 'opening';

/** The cues before a passage's first colon. */
export interface Label extends Kinds {
  readonly length: number;
  readonly colon: Cue;
}

/** A passage, while it and the text around it are being read. */
export interface Draft extends Span, Wording {
  terms: Term;
  words: Word;
  hints: Hint;
  cues: Cue[];
  first: Cue;
  start: number;
  end: number;
  /** Its place in `Report.passages`. */
  readonly index: number;
  label: Label | undefined;
  /** Set when it opens with a heading. */
  heading: Heading | undefined;
  section: Section;
  /** 0 in the original report, 1 in its first addendum or amendment, and so on. */
  revision: number;
  /** True for the bladder's part of a cystoprostatectomy report. */
  isOtherOrgan: boolean;
  /** In a two-column checklist: its answer's line, or null if labels and answers do not pair off. */
  cell: Span | null | undefined;
}

/** A sentence, a checklist field or a heading, with what the text around it says about it. */
export type Passage = Readonly<Omit<Draft, 'cues'>> & Wording;

export function toDraft(index: number, start: number): Draft {
  return {
    terms: NONE,
    words: NONE,
    hints: NONE,
    cues: [],
    first: NO_CUE,
    start,
    end: start,
    index,
    label: undefined,
    heading: undefined,
    section: 'opening',
    revision: 0,
    isOtherOrgan: false,
    cell: undefined,
  };
}

export function append(draft: Draft, cue: Cue): void {
  const { terms, words, hints, cues } = draft;
  if (cue.words & ~words & Word.colon)
    draft.label = { terms, words, hints, length: cues.length, colon: cue };
  if (cues.push(cue) === 1) draft.first = cue;
  draft.terms = terms | cue.terms;
  draft.words = words | cue.words;
  draft.hints = hints | cue.hints;
}

/** Takes away the cues from `index` on, and gives them. */
export function cutOff(draft: Draft, index: number): Cue[] {
  const { cues, label } = draft;
  const taken = cues.splice(index);
  const { terms, words, hints, first } = toWording(cues);
  draft.terms = terms;
  draft.words = words;
  draft.hints = hints;
  draft.first = first;
  draft.label = words & Word.colon ? label : undefined;
  return taken;
}

/** The passages that hold any of the kinds. */
export function holding(passages: readonly Passage[], kinds: Kinds): Passage[] {
  const selected: Passage[] = [];
  for (let index = 0; index < passages.length; index++) {
    if (shareKind(passages[index] as Passage, kinds)) selected.push(passages[index] as Passage);
  }
  return selected;
}

export function labelOf({ cues, label }: Passage): Wording {
  return toWording(cues.slice(0, label?.length ?? 0));
}

/** The cues after the label; all of them where there is none. */
export function answerOf(passage: Passage): Wording {
  return passage.label ? toWording(passage.cues.slice(passage.label.length + 1)) : passage;
}

export function isInLabel({ label }: Passage, cue: Cue): boolean {
  return label !== undefined && cue.start < label.colon.start;
}

/** A label with nothing after it. */
export function awaitsAnswer({ cues, label }: Passage): boolean {
  return label !== undefined && label.length === cues.length - 1;
}
