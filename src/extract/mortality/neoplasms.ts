import type { Span } from '../../text/span.ts';
import { isCommonSiteOfMetastasis, narrows } from './codes.ts';
import type { Match } from './concepts.ts';
import { isEmpty, splitPhrases, type Phrase } from './phrases.ts';
import type { Morphology, Qualifier, Site } from './term.ts';

/** One neoplasm as the certifier describes it. */
export interface Neoplasm extends Span {
  readonly link: number;
  readonly morphology: Morphology;
  /** Where it arose; the sites it spread to are left out. The first is the one to code. */
  readonly sites: readonly Site[];
  readonly qualifiers: ReadonlySet<Qualifier['id']>;
}

interface Draft {
  readonly link: number;
  readonly morphology: Morphology;
  readonly qualifiers: Set<Qualifier['id']>;
  sites: Site[];
  start: number;
  end: number;
  /** Whether the sites that follow are places it has spread to. */
  spreading: boolean;
  /** "Cancer of the lung and prostate" can go on with more sites; "lung cancer" cannot. */
  endsInSite: boolean;
}

/** No real list of sites is longer, and the bound keeps repetitive text linear. */
const MOST_SITES = 8;
const LISTING = new Set<Phrase['joint']>(['and', 'comma']);
const IMPLIED_CANCER: Morphology = {
  kind: 'morphology',
  id: 'cancer',
  name: 'cancer',
  behaviour: 'malignant',
  tissue: 'any',
  code: 'C80.9',
  general: true,
};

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
    if (!LISTING.has(phrase.joint)) listed = [];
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
  return term.kind === 'morphology' || (term.kind === 'qualifier' && IMPLYING.has(term.id));
}

const IMPLYING = new Set<Qualifier['id']>([
  'metastatic',
  'primary',
  'unknownPrimary',
  'hodgkin',
  'nonHodgkin',
  'nonSmallCell',
  'smallCell',
  'squamous',
]);

/** "Metastatic prostate", "lung primary" and "Hodgkin's" name a cancer without a noun for it. */
function impliesCancer(phrase: Phrase): boolean {
  if (phrase.hasOtherWords || phrase.joint === 'condition' || isDenied(phrase)) return false;
  if (has(phrase, 'hodgkin') || has(phrase, 'nonHodgkin')) return true;
  const isCancerWord = ({ term }: Match<Qualifier>): boolean =>
    IMPLYING.has(term.id) && term.id !== 'unknownPrimary';
  return phrase.sites.length > 0 && phrase.qualifiers.some(isCancerWord);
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

function has({ qualifiers }: Phrase, id: Qualifier['id']): boolean {
  return qualifiers.some(({ term }) => term.id === id);
}

function toDraft(phrase: Phrase, morphology: Morphology, listed: readonly Match<Site>[]): Draft {
  const head = phrase.morphologies[0]?.start ?? Infinity;
  const before = phrase.sites.filter(({ start }) => start <= head).reverse();
  const after = phrase.sites.filter(({ start }) => start > head);
  const shared = before.length > 0 ? listed : [];
  const spans = [...shared, ...phrase.morphologies, ...phrase.sites, ...phrase.qualifiers];
  const qualifiers = new Set(phrase.qualifiers.map(({ term }) => term.id));
  if (phrase.morphologies.some(({ term }) => term.behaviour === 'secondary'))
    qualifiers.add('metastatic');

  const sites = [...shared, ...before, ...after].slice(0, MOST_SITES).map(({ term }) => term);
  const areSecondary =
    morphology.behaviour === 'secondary' ||
    qualifiers.has('secondary') ||
    qualifiers.has('unknownPrimary');
  const isOrigin = ({ code }: Site): boolean =>
    morphology.behaviour === 'secondary'
      ? qualifiers.has('primary') && !isCommonSiteOfMetastasis(code)
      : !isCommonSiteOfMetastasis(code);
  return {
    link: phrase.link,
    morphology,
    qualifiers,
    sites: areSecondary ? sites.filter(isOrigin) : sites,
    start: spans.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: spans.reduce((most, { end }) => Math.max(most, end), 0),
    spreading: morphology.behaviour === 'secondary',
    endsInSite: after.length > 0,
  };
}

/** In "carcinoma, lung and liver metastases" the lung goes with the word after it. */
function listsMetastases(phrases: readonly Phrase[], index: number): boolean {
  if (phrases[index]?.sites.length === 0) return false;
  let isJoinedByAnd = false;
  for (const { joint, morphologies, sites } of phrases.slice(index + 1, index + MOST_SITES)) {
    if (!LISTING.has(joint) || sites.length === 0) return false;
    isJoinedByAnd ||= joint === 'and';
    if (morphologies.length > 0)
      return isJoinedByAnd && morphologies[0]?.term.behaviour === 'secondary';
  }
  return false;
}

/** Adds a phrase with no noun of its own to the neoplasm before it, if it can belong there. */
function extend(draft: Draft, phrase: Phrase): boolean {
  const { joint } = phrase;
  const isSpread =
    joint === 'spread' ||
    (joint === 'involving' && (draft.sites.length > 0 || draft.qualifiers.has('metastatic')));
  if (isSpread || (joint === 'with' && phrase.sites.length > 0)) draft.spreading = true;
  const namesOrigin =
    has(phrase, 'primary') ||
    has(phrase, 'probable') ||
    has(phrase, 'possible') ||
    joint === 'link';
  if (joint === 'condition' || joint === 'without') return false;
  if (phrase.hasOtherWords && !has(phrase, 'primary') && !has(phrase, 'unknownPrimary'))
    return draft.spreading && joint !== 'link';
  if (joint === 'link' && draft.sites.length > 0) return false;

  const sites = phrase.sites.map(({ term }) => term);
  if (sites.length > 0) {
    if (has(phrase, 'primary') && (draft.sites.length === 0 || draft.qualifiers.has('metastatic')))
      draft.sites = sites;
    else if (draft.sites.length === 0 && namesOrigin) draft.sites = sites;
    else if (draft.spreading) return true;
    else if (takesSites(draft, phrase))
      draft.sites = [...draft.sites, ...sites].slice(0, MOST_SITES);
    else return false;
    draft.endsInSite = true;
  }
  if (has(phrase, 'unknownPrimary'))
    draft.sites = draft.sites.filter(({ code }) => !isCommonSiteOfMetastasis(code));
  for (const { term } of phrase.qualifiers) draft.qualifiers.add(term.id);
  for (const { end } of [...phrase.sites, ...phrase.qualifiers])
    draft.end = Math.max(draft.end, end);
  return true;
}

function takesSites(draft: Draft, { joint, sites }: Phrase): boolean {
  if (joint === 'stop') return false;
  if (draft.sites.length === 0 || (draft.endsInSite && LISTING.has(joint))) return true;
  return sites.some(
    ({ term: { code, region } }) => region || draft.sites.some((site) => narrows(code, site.code)),
  );
}
