import { remember } from './remember.ts';
import { createSpeller } from './spelling.ts';
import type { Morphology, Qualifier, Term } from './term.ts';
import { CONDITIONS } from './terms/conditions.ts';
import { AMBIGUOUS_TERMS, MORPHOLOGIES } from './terms/morphologies.ts';
import { FILLERS, JOINTS, LOOKALIKES, NEAR_WORDS, QUALIFIERS } from './terms/qualifiers.ts';
import { ORGANS, REGIONS } from './terms/sites.ts';
import { CELL_TYPES } from './terms/subtypes.ts';
import { createSplitter, normalise, splitWording, type Splitter } from './words.ts';

/** A tree of words, in which each path spells a term. */
export interface TermNode {
  term: Term | undefined;
  next: Map<Word, TermNode> | undefined;
}

/** Each word is the root of the terms that it begins, and has a meaning by itself. */
export interface Word extends TermNode {
  term: Term;
}

export interface Lexicon {
  /** The lexicon's words for those typed: none for "of", two for "lungcancer". */
  readonly split: Splitter<Word>;
}

export type Entry = readonly [wording: string, term: Term];

export const OTHER: Term = { kind: 'other' };
const FILLER: Term = { kind: 'filler' };

let shipped: Lexicon | undefined;

export function shippedLexicon(): Lexicon {
  return (shipped ??= buildLexicon([]));
}

/** The shipped terms and `additions`, which win where the wording is the same. */
export function buildLexicon(additions: readonly Entry[]): Lexicon {
  const vocabulary = new Map<string, Word>();
  for (const [wording, term] of [...shippedEntries(), ...additions]) {
    let node: TermNode | undefined;
    for (const spelling of wordsOf(wording)) {
      const word = vocabulary.getOrInsertComputed(spelling, toWord);
      node = node ? branch(node, word) : word;
    }
    if (node) node.term = term;
  }

  const correct = createSpeller(new Set(vocabulary.keys()));
  const split = createSplitter((typed) => {
    const plain = normalise(typed);
    const spellings = plain ? correct(plain) : [];
    return spellings.map((spelling) => vocabulary.get(spelling) ?? toWord(spelling));
  });
  return { split };
}

function toWord(spelling: string): Word {
  return { term: /^\d/.test(spelling) ? FILLER : OTHER, next: undefined };
}

function branch(node: TermNode, word: Word): TermNode {
  return (node.next ??= new Map()).getOrInsert(word, { term: undefined, next: undefined });
}

const toSpelling = remember(normalise);

export function wordsOf(wording: string): string[] {
  return splitWording(wording).map(toSpelling).filter(Boolean);
}

/** Near words come first, so that a slip halfway between "hematoma" and "hepatoma" is no cancer. */
export function shippedEntries(): Entry[] {
  return [
    ...entries(`${NEAR_WORDS}, ${LOOKALIKES}`, () => OTHER),
    ...entries(FILLERS, () => FILLER),
    [',', { kind: 'joint', id: 'comma' }],
    ...pairs(JOINTS).flatMap(([id, terms]) => entries(terms, () => ({ kind: 'joint', id }))),
    ...conditionEntries(),
    ...pairs<Qualifier['id'], string>({ ...QUALIFIERS, ...CELL_TYPES }).flatMap(([id, terms]) =>
      entries(terms, (name) => ({ kind: 'qualifier', id, name })),
    ),
    ...siteEntries(),
    ...morphologyEntries(),
  ];
}

function conditionEntries(): Entry[] {
  return pairs(CONDITIONS).flatMap(([role, concepts]) =>
    concepts.flatMap((terms) =>
      entries(terms, (name) => ({ kind: 'disorder', id: toId(name), name, role })),
    ),
  );
}

function siteEntries(): Entry[] {
  const organs = pairs(ORGANS).flatMap(([code, terms]) =>
    entries(terms, (name) => ({ kind: 'site', id: toId(name), name, code })),
  );
  const regions = REGIONS.flatMap(([terms, code, skin, softTissue, bone]) =>
    entries(terms, (name) => ({
      kind: 'site',
      id: toId(name),
      name,
      code,
      region: { skin, softTissue, bone },
    })),
  );
  return [...organs, ...regions];
}

function morphologyEntries(): Entry[] {
  const ambiguous = new Set(AMBIGUOUS_TERMS.split(', '));
  return MORPHOLOGIES.flatMap(({ terms, behaviour, tissue, code, general }) =>
    entries(terms, (name): Morphology => ({
      kind: 'morphology',
      id: toId(name),
      name,
      behaviour,
      tissue,
      code,
      general,
      ambiguous: false,
    })).map(([wording, term]): Entry => [
      wording,
      ambiguous.has(wording) ? { ...term, ambiguous: true } : term,
    ]),
  );
}

/** The wordings share one term, which is named after the first. */
function entries<Meaning extends Term>(
  terms: string,
  toTerm: (name: string) => Meaning,
): [string, Meaning][] {
  const wordings = terms.split(', ');
  const term = toTerm(wordings[0] as string);
  return wordings.map((wording) => [wording, term]);
}

function pairs<Key extends string, Value>(table: Readonly<Record<Key, Value>>): [Key, Value][] {
  return Object.entries(table) as [Key, Value][];
}

function toId(name: string): string {
  return name.replaceAll(' ', '-');
}
