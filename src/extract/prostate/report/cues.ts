import { compilePhrases, type Phrase, type PhraseFinder } from '../../../text/phrases.ts';
import type { Span } from '../../../text/span.ts';
import { LEXICON, type Kind, type Role } from './lexicon.ts';

export type { Kind, Role };

interface Meaning {
  readonly role: Role;
  readonly kind: Kind;
}

/** A phrase of the lexicon, found in a report. */
export interface Cue extends Span, Meaning {}

const BREAKS: readonly Phrase<Meaning>[] = [
  { text: '.', meaning: { role: 'break', kind: 'stop' } },
  { text: '\n', meaning: { role: 'break', kind: 'newline' } },
];

function lexiconPhrases(): Phrase<Meaning>[] {
  return Object.entries(LEXICON).flatMap(([role, kinds]) =>
    Object.entries(kinds).flatMap(([kind, phrases]) => {
      const meaning = { role, kind } as Meaning;
      return phrases.split(/\/(?:\n +)?/).map((text) => ({ text, meaning }));
    }),
  );
}

function toCue({ role, kind }: Meaning, start: number, end: number): Cue {
  return { role, kind, start, end };
}

/** The same words, in the sense that their place gives them. */
export function recast({ start, end }: Cue, role: Role, kind: Kind): Cue {
  return { role, kind, start, end };
}

let finder: PhraseFinder<Cue> | undefined;

/** The tables are built for the first report, so a run over other notes never pays for them. */
export function findCues(text: string): Cue[] {
  finder ??= compilePhrases([...BREAKS, ...lexiconPhrases()], toCue);
  return finder(text);
}

// These run hundreds of times a report, so they are plain counted loops.
export function indexOf(cues: readonly Cue[], kind: Kind): number {
  for (let index = 0; index < cues.length; index++) {
    if ((cues[index] as Cue).kind === kind) return index;
  }
  return -1;
}

export function first(cues: readonly Cue[], kind: Kind): Cue | undefined {
  const index = indexOf(cues, kind);
  return index < 0 ? undefined : cues[index];
}

export function last(cues: readonly Cue[]): Cue | undefined {
  return cues.length > 0 ? cues[cues.length - 1] : undefined;
}

export function has(cues: readonly Cue[], kind: Kind): boolean {
  return indexOf(cues, kind) >= 0;
}

export function hasAny(cues: readonly Cue[], kinds: readonly Kind[]): boolean {
  for (let index = 0; index < kinds.length; index++) {
    if (has(cues, kinds[index] as Kind)) return true;
  }
  return false;
}

export function hasRole(cues: readonly Cue[], role: Role): boolean {
  for (let index = 0; index < cues.length; index++) {
    if ((cues[index] as Cue).role === role) return true;
  }
  return false;
}

/** Matches a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export function holdsAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}
