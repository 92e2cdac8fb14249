import type { Match } from './concepts.ts';
import { extend, MOST_SITES, toDraft, type Draft, type Neoplasm } from './draft.ts';
import { IMPLIED_CANCER, impliesCancer, joinSitesToStages, mayImplyCancer } from './implied.ts';
import { isDenied, isEmpty, LISTING, splitPhrases, type Phrase } from './phrases.ts';
import type { Morphology, Site } from './term.ts';

/** The neoplasms in one part of a certificate, given the terms of each of its links. */
export function findNeoplasms(links: readonly (readonly Match[])[]): Neoplasm[] {
  if (!links.some((matches) => matches.some(mayNameNeoplasm))) return [];
  const phrases = joinSitesToStages(
    splitPhrases(links).filter((phrase) => !isEmpty(phrase) || phrase.joint === 'condition'),
  );
  const drafts: Draft[] = [];
  let current: Draft | undefined;
  let listed: Match<Site>[] = [];

  phrases.forEach((phrase, index) => {
    const morphology = chooseMorphology(phrase);
    if (!LISTING.has(phrase.joint) && phrase.joint !== 'aside') listed = [];
    if (morphology) {
      current = isDenied(phrase) ? undefined : toDraft(phrase, morphology, listed);
      if (current) drafts.push(current);
      listed = [];
    } else if (current && !listsMetastases(phrases, index) && extend(current, phrase)) {
      return;
    } else if (impliesCancer(phrase)) {
      current = toDraft(phrase, IMPLIED_CANCER, []);
      drafts.push(current);
    } else {
      current = undefined;
      const isBare = !phrase.hasOtherWords && phrase.joint !== 'condition';
      listed = isBare ? [...listed, ...phrase.sites].slice(0, MOST_SITES) : [];
    }
  });
  return drafts.filter(({ qualifiers }) => !qualifiers.has('excluded'));
}

function mayNameNeoplasm({ term }: Match): boolean {
  return term.kind === 'morphology' || mayImplyCancer(term);
}

function chooseMorphology(phrase: Phrase): Morphology | undefined {
  const isClear = (term: Morphology): boolean => {
    if (!term.ambiguous) return true;
    if (phrase.sites.length > 0) return term.tissue !== 'fixed';
    const standsAlone = !phrase.hasOtherWords && phrase.joint !== 'condition';
    return standsAlone && (term.id !== 'cancer' || phrase.qualifiers.length > 0);
  };
  const terms = phrase.morphologies.map(({ term }) => term).filter(isClear);
  return terms.reduce<Morphology | undefined>(
    (best, term) => (best && exactness(best) >= exactness(term) ? best : term),
    undefined,
  );
}

function exactness({ general, behaviour, code, tissue }: Morphology): number {
  if (general) return ['unproven', 'unknown', 'secondary', 'malignant'].indexOf(behaviour);
  return code === 'C80.9' && tissue === 'any' ? 4 : 5;
}

/** In "carcinoma, lung and liver metastases" the lung goes with the word after it. */
function listsMetastases(phrases: readonly Phrase[], index: number): boolean {
  if (phrases[index]?.sites.length === 0) return false;
  let isJoinedByAnd = false;
  for (const { joint, morphologies, sites } of phrases.slice(index + 1, index + MOST_SITES)) {
    if (!LISTING.has(joint) || sites.length === 0) return false;
    isJoinedByAnd ||= joint === 'and';
    if (morphologies.length > 0) {
      return isJoinedByAnd && morphologies[0]?.term.behaviour === 'secondary';
    }
  }
  return false;
}
