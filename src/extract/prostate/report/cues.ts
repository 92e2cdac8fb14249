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

let finder: PhraseFinder<Cue> | undefined;

/** The tables are built for the first report, so a run over other notes never pays for them. */
export function findCues(text: string): Cue[] {
  finder ??= compilePhrases([...BREAKS, ...lexiconPhrases()], toCue);
  return finder(text);
}

export function first(cues: readonly Cue[], kind: Kind): Cue | undefined {
  for (const cue of cues) if (cue.kind === kind) return cue;
  return undefined;
}

export function has(cues: readonly Cue[], kind: Kind): boolean {
  return first(cues, kind) !== undefined;
}

export function hasRole(cues: readonly Cue[], role: Role): boolean {
  for (const cue of cues) if (cue.role === role) return true;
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
