import { isIn } from './codes.ts';
import type { Match } from './concepts.ts';
import { extend, MOST_SITES, toDraft, type Draft, type Neoplasm } from './draft.ts';
import { has, isEmpty, LISTING, splitPhrases, type Phrase } from './phrases.ts';
import type { Morphology, Qualifier, Site } from './term.ts';
import { LYMPHOMA_EPONYMS } from './terms/subtypes.ts';

const IMPLIED_CANCER: Morphology = {
  kind: 'morphology',
  id: 'cancer',
  name: 'cancer',
  behaviour: 'malignant',
  tissue: 'any',
  code: 'C80.9',
  general: true,
};

const IMPLYING = new Set<Qualifier['id']>([
  'metastatic',
  'primary',
  ...LYMPHOMA_EPONYMS,
  'nonSmallCell',
  'smallCell',
  'squamous',
]);
const STAGES: readonly Qualifier['id'][] = ['disseminated', 'staged'];
/** Kidneys, livers, hearts and pressure sores have stages without a cancer. */
const STAGED_ONLY_FOR_CANCER = 'C00-C21 C23-C25 C32-C34 C50-C57 C61-C62 C67 C73';

/** The neoplasms in one part of a certificate, given the terms of each of its links. */
export function findNeoplasms(links: readonly (readonly Match[])[]): Neoplasm[] {
  if (!links.some((matches) => matches.some(mayNameNeoplasm))) return [];
  const phrases = splitPhrases(links).filter(
    (phrase) => !isEmpty(phrase) || phrase.joint === 'condition',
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
  if (term.kind !== 'qualifier') return term.kind === 'morphology';
  return IMPLYING.has(term.id) || STAGES.includes(term.id);
}

/** "Metastatic prostate", "stage IV lung" and "Hodgkin's" name a cancer without a noun for it. */
function impliesCancer(phrase: Phrase): boolean {
  if (phrase.hasOtherWords || phrase.joint === 'condition' || isDenied(phrase)) return false;
  if (LYMPHOMA_EPONYMS.some((id) => has(phrase, id))) return true;
  const site = phrase.sites[0];
  if (!site) return false;
  // In "endometriosis, stage 4 ovarian" the stage belongs to what comes before.
  const isStaged = phrase.joint === 'link' && STAGES.some((id) => has(phrase, id));
  if (isStaged && isIn(site.term.code, STAGED_ONLY_FOR_CANCER)) {
    return true;
  }
  // "Primary cardiac" is no cancer.
  return phrase.qualifiers.some(
    ({ term: { id }, start }) => IMPLYING.has(id) && (id !== 'primary' || start > site.start),
  );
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

function isDenied(phrase: Phrase): boolean {
  const head = phrase.morphologies[0]?.start ?? Infinity;
  if (phrase.joint === 'without' && !phrase.hasOtherWords) return true;
  return phrase.qualifiers.some(({ term, start }) => term.id === 'denied' && start < head);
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
