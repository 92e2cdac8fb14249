import { createSpeller } from './spelling.ts';
import type { Qualifier, Term } from './term.ts';
import { CONDITIONS } from './terms/conditions.ts';
import { AMBIGUOUS_TERMS, MORPHOLOGIES } from './terms/morphologies.ts';
import { FILLERS, JOINTS, LOOKALIKES, NEAR_WORDS, QUALIFIERS } from './terms/qualifiers.ts';
import { ORGANS, REGIONS } from './terms/sites.ts';
import { CELL_TYPES } from './terms/subtypes.ts';
import { normalise, splitWords } from './words.ts';

/** A tree of words, in which each path spells a term. */
export interface TermNode {
  term?: Term;
  next?: Map<string, TermNode>;
}

export interface Lexicon {
  readonly root: TermNode;
  /** The lexicon's words for one as typed: none for "of", two for "lungcancer". */
  readonly spell: (typed: string) => readonly string[];
}

export type Entry = readonly [wording: string, term: Term];

const MOST_REMEMBERED_WORDS = 50_000;

let shipped: Lexicon | undefined;

export function shippedLexicon(): Lexicon {
  return (shipped ??= buildLexicon([]));
}

/** The shipped terms and `additions`, which win where the wording is the same. */
export function buildLexicon(additions: readonly Entry[]): Lexicon {
  const root: TermNode = {};
  const vocabulary = new Set<string>();
  for (const [wording, term] of [...shippedEntries(), ...additions]) {
    let node = root;
    for (const word of wordsOf(wording)) {
      vocabulary.add(word);
      const child = node.next?.get(word) ?? {};
      (node.next ??= new Map()).set(word, child);
      node = child;
    }
    node.term = term;
  }

  const correct = createSpeller(vocabulary);
  const remembered = new Map<string, readonly string[]>();
  const spell = (typed: string): readonly string[] => {
    const known = remembered.get(typed);
    if (known) return known;
    const word = normalise(typed);
    const words = word ? correct(word) : [];
    if (remembered.size >= MOST_REMEMBERED_WORDS) remembered.clear();
    remembered.set(typed, words);
    return words;
  };
  return { root, spell };
}

export function wordsOf(wording: string): string[] {
  const words = splitWords(wording, { start: 0, end: wording.length });
  return words.map(({ text }) => normalise(text)).filter(Boolean);
}

/** Near words come first, so that a slip halfway between "hematoma" and "hepatoma" is no cancer. */
export function shippedEntries(): Entry[] {
  return [
    ...entries(`${NEAR_WORDS}, ${LOOKALIKES}`, () => ({ kind: 'other' })),
    ...entries(FILLERS, () => ({ kind: 'filler' })),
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
  return MORPHOLOGIES.flatMap(({ terms, ...row }) =>
    entries(terms, (name, wording) => ({
      ...row,
      kind: 'morphology',
      id: toId(name),
      name,
      ambiguous: ambiguous.has(wording),
    })),
  );
}

function entries(terms: string, toTerm: (name: string, wording: string) => Term): Entry[] {
  const wordings = terms.split(', ');
  return wordings.map((wording) => [wording, toTerm(wordings[0] ?? wording, wording)]);
}

function pairs<Key extends string, Value>(table: Readonly<Record<Key, Value>>): [Key, Value][] {
  return Object.entries(table) as [Key, Value][];
}

function toId(name: string): string {
  return name.replaceAll(' ', '-');
}
