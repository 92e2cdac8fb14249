// Cancers that a certifier names without a noun for them: "metastatic prostate", "lung, stage IV".
import { isCommonSiteOfMetastasis, isIn } from './codes.ts';
import { has, isDenied, type Phrase } from './phrases.ts';
import type { Morphology, Qualifier, Site, Term } from './term.ts';
import { LYMPHOMA_EPONYMS } from './terms/subtypes.ts';

interface OpeningCancer {
  readonly phrase: Phrase;
  /** How many phrases it takes the place of. */
  readonly length: number;
}

export const IMPLIED_CANCER: Morphology = {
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
export const STAGES: readonly Qualifier['id'][] = ['disseminated', 'staged'];
/** Punctuation that parts a site from its stage, and "with". */
const LOOSE_JOINTS = new Set<Phrase['joint']>(['comma', 'aside', 'stop', 'with']);
/** Enough for "lung, upper lobe, recurrent, stage IV" and the phrase after it. */
const MOST_PHRASES = 5;

export function mayImplyCancer(term: Term): boolean {
  return term.kind === 'qualifier' && (IMPLYING.has(term.id) || STAGES.includes(term.id));
}

/** Kidneys, livers, hearts and pressure sores have stages without a cancer. */
export function isStagedOnlyForCancer({ code }: Site): boolean {
  return isIn(code, 'C00-C21 C23-C25 C32-C34 C50-C57 C61-C62 C67 C73');
}

export function impliesCancer(phrase: Phrase): boolean {
  if (phrase.hasOtherWords || phrase.joint === 'condition' || isDenied(phrase)) return false;
  if (LYMPHOMA_EPONYMS.some((id) => has(phrase, id))) return true;
  const site = phrase.sites[0];
  if (!site) return false;
  // In "endometriosis, stage 4 ovarian" the stage belongs to what comes before.
  const isStaged = phrase.joint === 'link' && STAGES.some((id) => has(phrase, id));
  if (isStaged && isStagedOnlyForCancer(site.term)) return true;
  // "Primary cardiac" is no cancer.
  return phrase.qualifiers.some(
    ({ term: { id }, start }) => IMPLYING.has(id) && (id !== 'primary' || start > site.start),
  );
}

/** Makes one phrase of "lung, stage IV" or "metastatic: breast", where that is how a line opens. */
export function joinSitesToStages(phrases: readonly Phrase[]): Phrase[] {
  const joined: Phrase[] = [];
  for (let index = 0; index < phrases.length;) {
    const cancer = findOpeningCancer(phrases, index);
    joined.push(cancer?.phrase ?? (phrases[index] as Phrase));
    index += cancer?.length ?? 1;
  }
  return joined;
}

function findOpeningCancer(all: readonly Phrase[], first: number): OpeningCancer | undefined {
  let phrase = all[first];
  if (phrase?.joint !== 'link' || !isBare(phrase) || impliesCancer(phrase)) return undefined;
  const phrases = all.slice(first, first + MOST_PHRASES);
  for (let length = 1; length < phrases.length; length += 1) {
    const next = phrases[length] as Phrase;
    const site = phrase.sites[0];
    if (site && isLikelyOrigin(site.term) && addsMetastases(next)) {
      const morphologies = [{ ...site, term: IMPLIED_CANCER }];
      return { phrase: { ...phrase, morphologies }, length };
    }
    if (!LOOSE_JOINTS.has(next.joint) || !isBare(next)) return undefined;
    phrase = {
      ...phrase,
      sites: [...phrase.sites, ...next.sites],
      qualifiers: [...phrase.qualifiers, ...next.qualifiers],
    };
    const isCancer =
      impliesCancer(phrase) && phrase.sites.every(({ term }) => isLikelyOrigin(term));
    if (isCancer && !givesNoun(phrases[length + 1])) return { phrase, length: length + 1 };
  }
  return undefined;
}

function isBare({ morphologies, hasOtherWords }: Phrase): boolean {
  return morphologies.length === 0 && !hasOtherWords;
}

/** "Liver, metastatic" may be where another cancer went. */
function isLikelyOrigin({ code }: Site): boolean {
  return isIn(code, 'C34') || !isCommonSiteOfMetastasis(code);
}

/** As in "prostate with bone metastases". */
function addsMetastases(phrase: Phrase): boolean {
  const isSecondary = phrase.morphologies[0]?.term.behaviour === 'secondary';
  return phrase.joint === 'with' && isSecondary && !isDenied(phrase);
}

/** In "skin, stage IV, melanoma" the noun is only late. */
function givesNoun(phrase: Phrase | undefined): boolean {
  if (!phrase || !LOOSE_JOINTS.has(phrase.joint) || phrase.sites.length > 0) return false;
  return phrase.morphologies.some(({ term }) => term.behaviour !== 'secondary');
}
