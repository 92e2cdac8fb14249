// One bit for each thing that is asked of every statement, so that asking costs one AND.
import type { Kind, Role } from './lexicon.ts';

/** The roles and kinds that give each sign. There is room for 30 signs. */
const GIVEN_BY = {
  // What each reader starts from.
  ofGrade: ['gleason', 'gradeGroup', 'plus', 'primary', 'secondary', 'tertiary'],
  ofStage: ['stage', 'tCode', 'nCode', 'mCode'],
  ofSpread: ['extension', 'fat', 'confined', 'vesicle', 'bladderNeck', 'neighbour'],
  ofNodes: ['node'],
  ofMargin: ['margin', 'ink', 'final'],
  ofResidual: ['rCode', 'complete', 'incomplete'],
  topic: ['topic'],
  verdict: ['verdict'],
  operation: ['operation'],
  answer: ['verdict', 'plus', 'tCode'],
  colon: ['colon'],
  plus: ['plus'],
  tumour: ['tumour'],
  negation: ['negation'],
  result: ['clear', 'involved'],
  grossWord: ['grossWord'],
  reportWord: ['reportWord'],
  otherTopic: ['otherTopic'],
  otherOrgan: ['otherOrgan', 'cystoprostatectomy'],
  ofNote: ['narrative', 'noteWord', 'noteTitle'],
  ofMicroscope: ['gleason', 'gradeGroup', 'tCode'],
  metastasis: ['metastasis'],
  ofAnotherTime: ['prior', 'planned', 'imaging'],
  ofChange: ['now', 'prior', 'unchanged'],
  heading: ['heading'],
  deniable: ['topic', 'noun', 'prostate'],
  /** Words that may mean something else where they stand: see senses.ts. */
  ambiguous: ['direction', 'from', 'ignored', 'involved', 'near', 'node', 'narrative', 'extension'],
  /** Words that may open a field or a sentence with no mark before it. */
  opener: ['topic', 'count', 'negation', 'tumour', 'clear', 'side', 'all'],
} as const satisfies Record<string, readonly (Role | Kind)[]>;

type Sign = keyof typeof GIVEN_BY;

export const SIGN = Object.fromEntries(
  Object.keys(GIVEN_BY).map((sign, bit) => [sign, 1 << bit]),
) as Readonly<Record<Sign, number>>;

const GIVERS = Object.values<readonly string[]>(GIVEN_BY);

export function signsOf(role: Role, kind: Kind): number {
  return GIVERS.reduce(
    (signs, givers, bit) =>
      givers.includes(role) || givers.includes(kind) ? signs | (1 << bit) : signs,
    0,
  );
}

/** Whether a cue or a statement has any of the signs. */
export function bears(bearer: { readonly signs: number }, signs: number): boolean {
  return (bearer.signs & signs) !== 0;
}
