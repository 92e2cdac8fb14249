// When Part I names no neoplasm, WHO's rules may still reach one in Part II.
import { isIn } from './codes.ts';
import { isAdvanced, isMalignant, isNeoplasm, isPast, type CodedNeoplasm } from './coding.ts';
import type { Match } from './concepts.ts';
import type { Selection } from './primary.ts';
import { conditionsOf, type Part, type Reading } from './reading.ts';
import { RIVAL_ROLES, type ConditionRole } from './terms/conditions.ts';
import { givesNoCause } from './unstated.ts';

const CANCER_DRUGS = ['chemotherapy', 'anthracycline'];

/** Part II is reached only when Part I holds nothing but modes of dying, or what a cancer obviously causes. */
export function selectFromPartII({ partI, partII }: Reading): Selection {
  const other = {
    evidence: partI.links.length > 0 ? partI.links.slice(-1) : partII.links.slice(0, 1),
  };
  const conditions = conditionsOf(partI).map(({ term }) => term);
  const hasRival = conditions.some(({ role }) => RIVAL_ROLES.includes(role));
  if (!hasRival && partI.neoplasms.some(isMassInOrgan)) {
    return { ...other, doubt: 'Part I names a mass without calling it a neoplasm.' };
  }
  const isOnly = (...roles: ConditionRole[]): boolean =>
    conditions.every(({ role }) => roles.includes(role)) && isUnderstood(partI);
  const doubted = { ...other, doubt: 'The neoplasm in Part II may have caused what Part I names.' };
  const cancer = partII.neoplasms.find(couldHaveKilled);
  if (!cancer) {
    return partII.neoplasms.some(isPresentNonCancer) && isOnly('illDefined') ? doubted : other;
  }

  const selected = {
    primary: { neoplasm: cancer },
    evidence: [cancer],
    doubt: 'The cancer is in Part II, and Part I names only what it could have caused.',
  };
  if (conditions.some(({ id }) => CANCER_DRUGS.includes(id))) return selected;
  if (!isOnly('illDefined', 'wasting', 'consequence')) return other;
  if (conditions.some(({ role }) => role === 'wasting')) return selected;
  const isLikely = isOnly('illDefined') || isAdvanced(cancer.qualifiers);
  return isLikely && comesFirst(cancer, partII) ? selected : doubted;
}

/** Any other line names a condition that the lexicon lacks, which may be the cause. */
function isUnderstood({ links, terms }: Part): boolean {
  return links.every(
    ({ text }, link) =>
      terms[link]?.some(({ term }) => term.kind === 'disorder') || givesNoCause(text),
  );
}

function isMassInOrgan(neoplasm: CodedNeoplasm): boolean {
  return !isNeoplasm(neoplasm) && neoplasm.sites.length > 0;
}

function isPresentNonCancer(neoplasm: CodedNeoplasm): boolean {
  return isNeoplasm(neoplasm) && !isMalignant(neoplasm) && !isPast(neoplasm);
}

/** A skin cancer that has not spread counts as a trivial condition. */
function couldHaveKilled(neoplasm: CodedNeoplasm): boolean {
  const { qualifiers, code } = neoplasm;
  if (!isMalignant(neoplasm) || isPast(neoplasm)) return false;
  return isAdvanced(qualifiers) || !(qualifiers.has('removed') || isIn(code, 'C44'));
}

function comesFirst({ link, start }: CodedNeoplasm, { terms }: Part): boolean {
  const isEarlier = ({ term, end }: Match): boolean =>
    end <= start && (term.kind === 'disorder' || term.kind === 'joint');
  return link === 0 && !terms[0]?.some(isEarlier);
}
