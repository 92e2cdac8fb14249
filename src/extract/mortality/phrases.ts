import type { Match } from './concepts.ts';
import type { Morphology, Qualifier, Site } from './term.ts';
import type { JointName } from './terms/qualifiers.ts';

/** A run of words about one thing, such as "carcinoma of left lung". */
export interface Phrase {
  /** Which link of the chain holds it. */
  readonly link: number;
  /** What parts it from the phrase before. */
  readonly joint: JointName | 'link' | 'condition' | 'none';
  readonly morphologies: Match<Morphology>[];
  readonly sites: Match<Site>[];
  readonly qualifiers: Match<Qualifier>[];
  hasOtherWords: boolean;
}

export function splitPhrases(links: readonly (readonly Match[])[]): Phrase[] {
  const phrases: Phrase[] = [];
  links.forEach((matches, link) => {
    const open = (joint: Phrase['joint']): Phrase => {
      const opened = {
        link,
        joint,
        morphologies: [],
        sites: [],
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
      if (term.kind === 'morphology') phrase.morphologies.push({ ...match, term });
      else if (term.kind === 'qualifier') phrase.qualifiers.push({ ...match, term });
      else if (term.kind === 'site') addSite(phrase, { ...match, term }, matches[index + 1]);
      else if (term.kind === 'other') addOtherWord(phrase);
      else if (term.kind === 'joint' && !isEmptyAfterStrongerJoint(phrase, term.id))
        phrase = open(term.id);
      else if (term.kind === 'disorder') {
        if (phrase.morphologies.length === 0) phrase.hasOtherWords = true;
        phrase = open('condition');
      }
    });
  });
  return phrases;
}

/** In "gastric haemorrhage" the site belongs to the other condition. */
function addSite(phrase: Phrase, site: Match<Site>, next: Match | undefined): void {
  const isConditionSite = next?.term.kind === 'disorder' && next.term.role === 'complication';
  if (!isConditionSite) phrase.sites.push(site);
}

/** A denial reaches only the words next to it: "no treatment for lung cancer" denies no cancer. */
function addOtherWord(phrase: Phrase): void {
  phrase.hasOtherWords = true;
  if (phrase.morphologies.length === 0 && phrase.qualifiers.at(-1)?.term.id === 'denied')
    phrase.qualifiers.pop();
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
  const last = phrase.morphologies.at(-1)?.term;
  if (!last) return false;
  const hasSite = phrase.sites.length > 0;
  if (term.kind === 'qualifier')
    return term.id === 'denied' || (term.id === 'historical' && next?.term.kind === 'site');
  if (term.kind === 'site') {
    if (next?.term.kind !== 'morphology') return false;
    return hasSite || !last.general || next.term.behaviour === 'secondary';
  }
  if (term.kind !== 'morphology') return false;
  if (last.behaviour === 'secondary') return hasSite;
  return !last.general && !term.general && last.tissue !== term.tissue && term.tissue === 'fixed';
}
