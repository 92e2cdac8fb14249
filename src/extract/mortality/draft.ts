import type { Span } from '../../text/span.ts';
import { isCommonSiteOfMetastasis, isIn, narrows } from './codes.ts';
import type { Match } from './concepts.ts';
import { has, LISTING, type Phrase } from './phrases.ts';
import type { Morphology, Qualifier, Site } from './term.ts';

/** One neoplasm as the certifier describes it. */
export interface Neoplasm extends Span {
  readonly link: number;
  readonly morphology: Morphology;
  /** Where it arose; the sites it spread to are left out. The first is the one to code. */
  readonly sites: readonly Site[];
  readonly qualifiers: ReadonlySet<Qualifier['id']>;
  /** Whether its phrase holds words that the lexicon does not know. */
  readonly hasOtherWords: boolean;
}

/** A neoplasm that later phrases may still add to. */
export interface Draft extends Neoplasm {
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
export const MOST_SITES = 8;
/** Organs that cancers often start in and seldom spread to. */
const RARELY_REACHED = 'C15-C16 C18-C20 C25 C50 C53-C56 C61 C67';

export function toDraft(
  phrase: Phrase,
  morphology: Morphology,
  listed: readonly Match<Site>[],
): Draft {
  const head = phrase.morphologies[0]?.start ?? Infinity;
  const sites = sitesOf(phrase, head, listed);
  const spans = [...sites, ...phrase.morphologies, ...phrase.qualifiers];
  const qualifiers = qualifiersOf(phrase, morphology);
  return {
    link: phrase.link,
    morphology,
    qualifiers,
    sites: sites
      .map(({ term }) => term)
      .filter((site) => mayBeOrigin(site, morphology, qualifiers)),
    start: spans.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: spans.reduce((most, { end }) => Math.max(most, end), 0),
    hasOtherWords: phrase.hasOtherWords,
    spreading: morphology.behaviour === 'secondary',
    endsInSite: phrase.sites.some(({ start }) => start > head),
  };
}

/** Sites listed before the phrase share its noun: "liver and stomach cancer", "lung, carcinoma". */
function sitesOf(phrase: Phrase, head: number, listed: readonly Match<Site>[]): Match<Site>[] {
  const own = phrase.sites.length > 0 ? phrase.sites : phrase.distantSites;
  const before = own.filter(({ start }) => start <= head).reverse();
  const after = own.filter(({ start }) => start > head);
  const isShared = before.length > 0 || (after.length === 0 && phrase.joint !== 'and');
  return [...(isShared ? listed : []), ...before, ...after].slice(0, MOST_SITES);
}

function qualifiersOf(phrase: Phrase, morphology: Morphology): Set<Qualifier['id']> {
  const qualifiers = new Set(phrase.qualifiers.map(({ term }) => term.id));
  const hasSpread = phrase.morphologies.some(({ term }) => term.behaviour === 'secondary');
  const isDisseminated = qualifiers.has('disseminated') && morphology.behaviour !== 'unproven';
  if (hasSpread || isDisseminated) qualifiers.add('metastatic');
  if (morphology.code === 'C80.0') qualifiers.add('unknownPrimary');
  return qualifiers;
}

/** "Liver metastases" are in the liver, but "prostate metastases" come from the prostate. */
function mayBeOrigin(
  { code }: Site,
  { behaviour }: Morphology,
  qualifiers: ReadonlySet<Qualifier['id']>,
): boolean {
  if (behaviour === 'secondary') return isIn(code, RARELY_REACHED);
  const isDeposit = behaviour === 'unproven' && qualifiers.has('metastatic');
  const isSecondary = isDeposit || qualifiers.has('secondary') || qualifiers.has('unknownPrimary');
  return !isSecondary || !(isCommonSiteOfMetastasis(code) || code === 'C76.0');
}

/** Adds a phrase with no noun of its own to the neoplasm before it, if it can belong there. */
export function extend(draft: Draft, phrase: Phrase): boolean {
  const { joint } = phrase;
  const isSpread =
    joint === 'spread' ||
    (joint === 'involving' && (draft.sites.length > 0 || draft.qualifiers.has('metastatic')));
  if (isSpread || (joint === 'with' && phrase.sites.length > 0)) draft.spreading = true;
  if (joint === 'condition' || joint === 'without') return false;
  if (phrase.hasOtherWords && !namesOrigin(phrase) && !has(phrase, 'unknownPrimary')) {
    return draft.spreading && joint !== 'link';
  }
  if (joint === 'link' && draft.sites.length > 0) return false;

  const found = phrase.sites.length > 0 ? phrase.sites : phrase.distantSites;
  const sites = found.map(({ term }) => term);
  if (sites.length > 0) {
    if (replacesSites(draft, phrase)) draft.sites = sites;
    else if (draft.spreading) return extend(draft, { ...phrase, sites: [], distantSites: [] });
    else if (!takesSites(draft, phrase)) return false;
    else draft.sites = [...draft.sites, ...sites].slice(0, MOST_SITES);
    draft.endsInSite = true;
  }
  for (const { term } of phrase.qualifiers) draft.qualifiers.add(term.id);
  if (has(phrase, 'unknownPrimary')) {
    draft.sites = draft.sites.filter((site) =>
      mayBeOrigin(site, draft.morphology, draft.qualifiers),
    );
  }
  for (const { end } of [...found, ...phrase.qualifiers]) draft.end = Math.max(draft.end, end);
  return true;
}

function namesOrigin(phrase: Phrase): boolean {
  return has(phrase, 'primary') || has(phrase, 'origin');
}

/** "Metastatic carcinoma of liver, lung primary" and "carcinoma, probably ovary". */
function replacesSites({ sites, qualifiers }: Draft, phrase: Phrase): boolean {
  if (sites.length > 0) return namesOrigin(phrase) && qualifiers.has('metastatic');
  const isGuess = has(phrase, 'probable') || has(phrase, 'possible');
  return namesOrigin(phrase) || isGuess || phrase.joint === 'link';
}

function takesSites(draft: Draft, { joint, sites }: Phrase): boolean {
  if (joint === 'stop') return false;
  if (draft.sites.length === 0 || (draft.endsInSite && LISTING.has(joint))) return true;
  return sites.some(
    ({ term: { code, region } }) => region || draft.sites.some((site) => narrows(code, site.code)),
  );
}
