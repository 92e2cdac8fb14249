import { compilePhrases, type Matches, type PhraseFinder } from '../../../text/phrases.ts';
import type { Span } from '../../../text/span.ts';
import { LEXICON, type Kind, type Role } from './lexicon.ts';
import { signsOf } from './signs.ts';

export type { Kind, Role };

interface Meaning {
  readonly role: Role;
  readonly kind: Kind;
  readonly signs: number;
}

/** A phrase of the lexicon, found in a report. */
export interface Cue extends Span, Meaning {}

/** The first two phrases, which never become cues. */
export const STOP = 0;
export const LINE_BREAK = 1;

function meaning(role: Role, kind: Kind): Meaning {
  return { role, kind, signs: signsOf(role, kind) };
}

/** The senses that a word's place may give it. */
export const SENSE = {
  colon: meaning('joiner', 'colon'),
  comma: meaning('joiner', 'comma'),
  clear: meaning('verdict', 'clear'),
  involved: meaning('verdict', 'involved'),
  near: meaning('verdict', 'near'),
  negation: meaning('verdict', 'negation'),
  present: meaning('verdict', 'present'),
  invasion: meaning('noun', 'invasion'),
  frozen: meaning('context', 'frozen'),
  now: meaning('context', 'now'),
  prior: meaning('context', 'prior'),
};

export type Sense = Meaning;

/** The same words, in another sense. */
export function recast({ start, end }: Span, { role, kind, signs }: Sense): Cue {
  return { role, kind, signs, start, end };
}

/** By phrase. */
const MEANINGS = [meaning('break', 'stop'), meaning('break', 'newline')];
let finder: PhraseFinder | undefined;

function compileLexicon(): PhraseFinder {
  const phrases = ['.', '\n'];
  for (const [role, kinds] of Object.entries(LEXICON)) {
    for (const [kind, list] of Object.entries(kinds)) {
      const shared = meaning(role as Role, kind as Kind);
      for (const phrase of list.split(/\/(?:\n +)?/)) MEANINGS[phrases.push(phrase) - 1] = shared;
    }
  }
  return compilePhrases(phrases);
}

/** The tables are built for the first report, so a run over other notes never pays for them. */
export function findPhrases(text: string): Matches {
  finder ??= compileLexicon();
  return finder(text);
}

export function meaningOf(phrase: number): Meaning {
  return MEANINGS[phrase] as Meaning;
}

export function toCue(phrase: number, start: number, end: number): Cue {
  const { role, kind, signs } = meaningOf(phrase);
  return { role, kind, signs, start, end };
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
  for (let index = 0; index < cues.length; index++) {
    if ((cues[index] as Cue).kind === kind) return true;
  }
  return false;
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

export function cuesOf(parts: readonly { readonly cues: readonly Cue[] }[]): Cue[] {
  const all: Cue[] = [];
  for (const { cues } of parts) for (const cue of cues) all.push(cue);
  return all;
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
