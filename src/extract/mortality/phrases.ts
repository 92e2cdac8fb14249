import { narrows } from './codes.ts';
import { isKind, type Match } from './concepts.ts';
import type { Morphology, Qualifier, Site } from './term.ts';
import type { JointName } from './terms/qualifiers.ts';

/** A run of words about one thing, such as "carcinoma of left lung". */
export interface Phrase {
  /** Which link of the chain holds it. */
  readonly link: number;
  /** What parts it from the phrase before. */
  readonly joint: JointName | 'link' | 'condition' | 'none';
  readonly morphologies: Match<Morphology>[];
  sites: Match<Site>[];
  /** Sites that other words part from the noun, as in "colon resection for cancer". */
  distantSites: Match<Site>[];
  readonly qualifiers: Match<Qualifier>[];
  hasOtherWords: boolean;
}

export const LISTING = new Set<Phrase['joint']>(['and', 'comma']);

export function splitPhrases(links: readonly (readonly Match[])[]): Phrase[] {
  const phrases: Phrase[] = [];
  links.forEach((matches, link) => {
    const open = (joint: Phrase['joint']): Phrase => {
      const opened = {
        link,
        joint,
        morphologies: [],
        sites: [],
        distantSites: [],
        qualifiers: [],
        hasOtherWords: false,
      };
      phrases.push(opened);
      return opened;
    };
    let phrase = open('link');
    matches.forEach((match, index) => {
      const { term } = match;
      if (startsAnotherNeoplasm(phrase, match, matches[index + 1])) phrase = open('none');
      if (isKind(match, 'morphology')) phrase.morphologies.push(match);
      else if (isKind(match, 'qualifier')) phrase.qualifiers.push(match);
      else if (isKind(match, 'site')) {
        addSite(phrase, match, index > 0 ? matches[index - 1] : undefined, matches[index + 1]);
      } else if (term.kind === 'other' || isTreatmentBeforeNoun(phrase, match)) {
        addOtherWord(phrase);
      } else if (term.kind === 'joint' && !isEmptyAfterStrongerJoint(phrase, term.id)) {
        phrase = open(term.id);
      } else if (term.kind === 'disorder') {
        if (phrase.morphologies.length === 0) phrase.hasOtherWords = true;
        phrase = open('condition');
      }
    });
  });
  return phrases;
}

/** The site belongs to another condition in "gastric haemorrhage" and "prostate cancer congested heart". */
function addSite(phrase: Phrase, site: Match<Site>, previous?: Match, next?: Match): void {
  const isConditionSite = next?.term.kind === 'disorder' && next.term.role === 'complication';
  const known = phrase.morphologies.length > 0 ? phrase.sites[0] : undefined;
  const isAfterthought =
    known && previous?.term.kind === 'other' && !narrows(site.term.code, known.term.code);
  if (!isConditionSite && !isAfterthought) phrase.sites.push(site);
}

/** A denial reaches only the words next to it: "no treatment for lung cancer" denies no cancer. */
function addOtherWord(phrase: Phrase): void {
  phrase.hasOtherWords = true;
  if (phrase.morphologies.length > 0) return;
  if (phrase.qualifiers.at(-1)?.term.id === 'denied') phrase.qualifiers.pop();
  if (phrase.sites.length > 0) phrase.distantSites = phrase.sites;
  phrase.sites = [];
}

function isTreatmentBeforeNoun({ morphologies }: Phrase, { term }: Match): boolean {
  return morphologies.length === 0 && term.kind === 'disorder' && term.role === 'treatment';
}

/** In "metastatic to: liver" and "lung, and liver" the first joint is the one that counts. */
function isEmptyAfterStrongerJoint(phrase: Phrase, joint: JointName): boolean {
  const isWeak = joint === 'aside' || joint === 'comma' || joint === 'and';
  return isWeak && phrase.joint !== 'condition' && isEmpty(phrase);
}

export function isEmpty({ morphologies, sites, qualifiers, hasOtherWords }: Phrase): boolean {
  return !hasOtherWords && morphologies.length + sites.length + qualifiers.length === 0;
}

/** Certifiers often leave out the comma: "lung cancer liver metastases", "melanoma myeloma". */
function startsAnotherNeoplasm(phrase: Phrase, { term }: Match, next: Match | undefined): boolean {
  const noun = phrase.morphologies.at(-1);
  if (!noun) return false;
  const last = noun.term;
  const hasSite = phrase.sites.length > 0;
  if (term.kind === 'qualifier') {
    return term.id === 'denied' || (term.id === 'historical' && next?.term.kind === 'site');
  }
  if (term.kind === 'site') {
    if (next?.term.kind !== 'morphology') return false;
    return hasSite || !last.general || next.term.behaviour === 'secondary';
  }
  if (term.kind !== 'morphology') return false;
  if (last.behaviour === 'secondary') return (phrase.sites[0]?.start ?? Infinity) < noun.start;
  return !last.general && !term.general && last.tissue !== term.tissue && term.tissue === 'fixed';
}

export function has({ qualifiers }: Phrase, id: Qualifier['id']): boolean {
  return qualifiers.some(({ term }) => term.id === id);
}

export function isDenied(phrase: Phrase): boolean {
  const head = phrase.morphologies[0]?.start ?? Infinity;
  if (phrase.joint === 'without' && !phrase.hasOtherWords) return true;
  return phrase.qualifiers.some(({ term, start }) => term.id === 'denied' && start < head);
}
