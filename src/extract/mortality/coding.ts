import { withBehaviour } from './behaviour-codes.ts';
import { isIn } from './codes.ts';
import type { Neoplasm } from './draft.ts';
import { codeSites, findSubtype } from './site-codes.ts';
import type { Behaviour } from './term.ts';
import { LEUKAEMIAS, LYMPHOMA_EPONYMS, LYMPHOMAS } from './terms/subtypes.ts';

export interface CodedNeoplasm extends Neoplasm {
  readonly behaviour: Behaviour;
  /** The code it would have if it were malignant. */
  readonly siteCode: string;
  readonly code: string;
}

/** These make a bare "tumour" malignant. */
const SIGNS_OF_CARCINOMA = [
  'smallCell',
  'nonSmallCell',
  'squamous',
  'merkelCell',
  'neuroendocrine',
  'secondary',
  'invasive',
] as const;

/** One result for each organ, since "cancer of the prostate and larynx" is two neoplasms. */
export function codeNeoplasm(neoplasm: Neoplasm): CodedNeoplasm[] {
  const behaviour = behaviourOf(neoplasm);
  const { morphology } = neoplasm;
  const fixed = codeByMorphology(neoplasm);
  if (fixed) return [{ ...neoplasm, behaviour, siteCode: fixed, code: fixed }];

  return codeSites(neoplasm).map((siteCode) => {
    const isFibroid =
      morphology.id === 'leiomyoma' && behaviour === 'benign' && isIn(siteCode, 'C54-C55');
    const code = isFibroid ? 'D25.9' : withBehaviour(siteCode, behaviour);
    return { ...neoplasm, behaviour, siteCode, code };
  });
}

function behaviourOf({ morphology, qualifiers, sites }: Neoplasm): Behaviour {
  const { behaviour, tissue } = morphology;
  if (behaviour === 'secondary') return sites.length > 0 ? 'malignant' : behaviour;
  if (tissue === 'fixed') return behaviour;
  if (qualifiers.has('metastatic')) return 'malignant';
  if (qualifiers.has('inSitu') && behaviour === 'malignant' && !qualifiers.has('invasive')) {
    return 'inSitu';
  }
  if (qualifiers.has('benign')) return behaviour === 'unproven' ? behaviour : 'benign';
  if (qualifiers.has('uncertain') && (behaviour !== 'malignant' || tissue !== 'any')) {
    return 'uncertain';
  }
  if (qualifiers.has('malignant') || qualifiers.has('anaplastic')) return 'malignant';
  const isCarcinoma = SIGNS_OF_CARCINOMA.some((id) => qualifiers.has(id));
  return behaviour === 'unknown' && isCarcinoma ? 'malignant' : behaviour;
}

function codeByMorphology(neoplasm: Neoplasm): string | undefined {
  const { morphology, qualifiers } = neoplasm;
  const hasEponym = LYMPHOMA_EPONYMS.some((id) => qualifiers.has(id));
  if (
    morphology.id === 'lymphoma' ||
    morphology.id === 'hodgkin-disease' ||
    (morphology.general && hasEponym)
  ) {
    const code =
      findSubtype(LYMPHOMAS, neoplasm) ?? (morphology.general ? 'C85.9' : morphology.code);
    const isAt = (ranges: string): boolean =>
      neoplasm.sites.some((site) => isIn(site.code, ranges));
    if (code === 'C84.4' && isAt('C44')) return 'C84.8';
    return code === 'C83.3' && isAt('C38.1-C38.3') ? 'C85.2' : code;
  }
  if (morphology.id === 'leukemia') return findSubtype(LEUKAEMIAS, neoplasm) ?? morphology.code;
  return morphology.tissue === 'fixed' ? morphology.code : undefined;
}

/** False of a mass. */
export function isNeoplasm({ behaviour }: CodedNeoplasm): boolean {
  return behaviour !== 'unproven';
}

export function isMalignant({ behaviour }: CodedNeoplasm): boolean {
  return behaviour === 'malignant' || behaviour === 'secondary';
}

/** "History of" a cancer that has since come back or spread is not past. */
export function isPast({ qualifiers }: CodedNeoplasm): boolean {
  return qualifiers.has('historical') && !isAdvanced(qualifiers);
}

export function isAdvanced(qualifiers: CodedNeoplasm['qualifiers']): boolean {
  return qualifiers.has('metastatic') || qualifiers.has('advanced');
}
