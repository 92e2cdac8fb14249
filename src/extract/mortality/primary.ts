import type { Span } from '../../text/span.ts';
import { isCommonSiteOfMetastasis, isIn, narrows } from './codes.ts';
import { isMalignant, isNeoplasm, isPast, type CodedNeoplasm } from './coding.ts';

export interface Primary {
  readonly neoplasm: CodedNeoplasm;
  /** Why a coder should look at the code. */
  readonly doubt?: string;
}

export interface Selection {
  /** Absent when the underlying cause is no neoplasm. */
  readonly primary?: Primary;
  readonly evidence: readonly Span[];
  /** Why a coder should look at whether this is a cancer death. */
  readonly doubt?: string;
}

const BLOOD = 'C81-C96 D45-D47';

function hasSite({ siteCode }: CodedNeoplasm): boolean {
  return !siteCode.startsWith('C80');
}

/** Chooses among the neoplasms of Part I, looking to Part II only for a site that Part I lacks. */
export function choosePrimary(
  inChain: readonly [CodedNeoplasm, ...CodedNeoplasm[]],
  contributing: readonly CodedNeoplasm[],
): Primary {
  const cancers = inChain.filter(isMalignant);
  const sited = cancers.filter(hasSite);
  if (sited.length > 0) return chooseAmongCancers(sited, contributing);
  if (cancers.length > 0) return findSiteFor(cancers, inChain, contributing);
  const named = inChain.filter(isNeoplasm);
  const neoplasm =
    named.findLast(({ morphology }) => !morphology.general) ??
    named.find(hasSite) ??
    named[0] ??
    inChain[0];
  // "Brain tumour" in Part I is the glioblastoma of Part II.
  const same = contributing.find(
    (other) =>
      neoplasm.behaviour === 'unknown' && isMalignant(other) && isSameOrgan(other, neoplasm),
  );
  return { neoplasm: same ?? neoplasm };
}

function isSameOrgan(one: CodedNeoplasm, other: CodedNeoplasm): boolean {
  return (
    one.siteCode.slice(0, 3) === other.siteCode.slice(0, 3) ||
    narrows(one.siteCode, other.siteCode) ||
    narrows(other.siteCode, one.siteCode)
  );
}

function chooseAmongCancers(
  cancers: readonly CodedNeoplasm[],
  contributing: readonly CodedNeoplasm[],
): Primary {
  const stated = cancers.filter(({ qualifiers }) => qualifiers.has('primary'));
  const present = cancers.filter((cancer) => !isPast(cancer));
  const certain = present.filter((cancer) => !mayBeSecondary(cancer, cancers));
  const rivals = [stated, certain, present, cancers].find((list) => list.length > 0) as [
    CodedNeoplasm,
    ...CodedNeoplasm[],
  ];

  // One cancer does not cause another, so the first is selected; a blood cancer can transform.
  const first = rivals[0];
  const transformed = rivals.findLast(
    (other) =>
      other.link > first.link &&
      isIn(first.code, BLOOD) &&
      isIn(other.code, BLOOD) &&
      !narrows(first.code, other.code),
  );
  const neoplasm = cancers.reduce(
    (best, other) => (narrows(other.code, best.code) ? other : best),
    transformed ?? first,
  );

  if (present.some((other) => isAnotherPrimary(other, neoplasm))) {
    return { neoplasm, doubt: 'Part I names more than one primary cancer.' };
  }
  if (stated.length === 0 && mayNameSiteOfSpread(neoplasm)) {
    const source = contributing.find((other) => canSpread(other) && !isAtCommonSite(other));
    return {
      neoplasm: source ?? neoplasm,
      doubt: 'The site named may be one that the cancer spread to.',
    };
  }
  return { neoplasm };
}

function isAnotherPrimary(one: CodedNeoplasm, other: CodedNeoplasm): boolean {
  return !isSameOrgan(one, other) && !(isIn(one.code, BLOOD) && isIn(other.code, BLOOD));
}

/** "Metastatic liver cancer" may have spread to the liver; "metastatic lung cancer" began there. */
function mayNameSiteOfSpread(cancer: CodedNeoplasm): boolean {
  return cancer.qualifiers.has('metastatic') && isAtCommonSite(cancer) && !isIn(cancer.code, 'C34');
}

/** A glioma or an osteosarcoma is primary where it stands; a "cancer" there need not be. */
function isAtCommonSite({ code, morphology, sites }: CodedNeoplasm): boolean {
  return isCommonSiteOfMetastasis(code) && morphology.code === 'C80.9' && sites.length > 0;
}

/** The lung counts as a site of spread only when another cancer is given as its cause. */
function mayBeSecondary(cancer: CodedNeoplasm, all: readonly CodedNeoplasm[]): boolean {
  if (!isAtCommonSite(cancer)) return false;
  const isLung = isIn(cancer.code, 'C34');
  const lowest = all.at(-1) ?? cancer;
  const isLungType = cancer.qualifiers.has('smallCell') || cancer.qualifiers.has('nonSmallCell');
  return (
    !isLung ||
    (!isLungType && lowest.link > cancer.link && canSpread(lowest) && !isAtCommonSite(lowest))
  );
}

function canSpread(neoplasm: CodedNeoplasm): boolean {
  return isMalignant(neoplasm) && hasSite(neoplasm) && !isIn(neoplasm.code, BLOOD);
}

/** Metastases show that a tumour named beside them is malignant, and that it is their source. */
function findSiteFor(
  cancers: readonly CodedNeoplasm[],
  inChain: readonly CodedNeoplasm[],
  contributing: readonly CodedNeoplasm[],
): Primary {
  const unknown = cancers.find(({ code }) => code === 'C80.0');
  if (unknown) return { neoplasm: unknown };
  const cancer =
    cancers.findLast(({ behaviour }) => behaviour === 'malignant') ??
    (cancers.at(-1) as CodedNeoplasm);

  const tumour = inChain.findLast((other) => hasSite(other) && other.behaviour !== 'benign');
  if (tumour) return { neoplasm: { ...tumour, behaviour: 'malignant', code: tumour.siteCode } };

  const sources = contributing.filter((other) => isMalignant(other) && other.code !== 'C80.9');
  const source = sources.find(canSpread) ?? (cancer.morphology.general ? sources[0] : undefined);
  if (source) return { neoplasm: source, doubt: 'The primary site is taken from Part II.' };
  const mayHideSite = cancer.hasOtherWords && cancer.behaviour === 'malignant';
  return {
    neoplasm: cancer,
    doubt: mayHideSite ? 'A word that is not in the lexicon may name the site.' : undefined,
  };
}
