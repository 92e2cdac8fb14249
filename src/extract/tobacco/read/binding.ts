import type { Span } from '../../../text/span.ts';
import type { Piece } from './piece.ts';
import { NEUTRAL_WORDS, SMOKING_WORDS } from './vocabulary.ts';

/** A clause about the patient, on the topic of tobacco. */
export interface Clause extends Piece {
  /** The whole field or sentence, and where the clause begins in it. */
  readonly sentence: string;
  readonly offset: number;
  /** Whether it names tobacco itself. */
  readonly named: boolean;
  /** Whether the words just before it were about the patient's smoking. */
  readonly follows: boolean;
  /** Whether it turns to the patient from someone else's smoking. */
  readonly contrasts: boolean;
  /** Whether a count without a unit may be of cigars or pipefuls. */
  readonly ofCigars: boolean;
}

/** Spelt out, since a copy by spreading has another shape, which slows every reader of clauses. */
export function cutClause(clause: Clause, end: number): Clause {
  const { text, start, signs, sentence, offset, named, follows, contrasts, ofCigars } = clause;
  return {
    text: text.slice(0, end),
    start,
    signs,
    sentence,
    offset,
    named,
    follows,
    contrasts,
    ofCigars,
  };
}

const WORD = /[a-z]+|[#%]+/g;

function tokensOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function isNeutralWord(word: string): boolean {
  return NEUTRAL_WORDS.has(word) || /(?:ly|teen|(?:en|ir|or|if|ix|gh|ne)ty)$/.test(word);
}

/** Whether the words bring in no subject but smoking. */
export function isNeutral(text: string): boolean {
  WORD.lastIndex = 0;
  for (let word = WORD.exec(text)?.[0]; word; word = WORD.exec(text)?.[0]) {
    if (!SMOKING_WORDS.has(word) && !isNeutralWord(word)) return false;
  }
  return true;
}

function nearestSubject(tokens: readonly string[]): 'smoking' | 'other' | undefined {
  const word = tokens.find((token) => !isNeutralWord(token));
  if (word === undefined) return undefined;
  return SMOKING_WORDS.has(word) ? 'smoking' : 'other';
}

/**
 * Whether a number or time is about smoking. It is in "smoked heavily for 30 years",
 * and not in "smoker with COPD for 30 years" or "smoker with a 3-year history of cough".
 */
export function isAboutSmoking(clause: Clause, { start, end }: Span): boolean {
  const after = clause.text.slice(end);
  const next = nearestSubject(tokensOf(after));
  const describesNext = /^[-\s]*(?:history|hx|h\/o|of)\b/.test(after);
  if (describesNext && next) return next === 'smoking';
  const previous = nearestSubject(tokensOf(clause.text.slice(0, start)).reverse());
  if (previous)
    return previous === 'smoking' || /^[-\s]*(?:cigarette |tobacco )?(?:smok|tob|cig)/.test(after);
  return next === 'smoking' || clause.follows;
}
