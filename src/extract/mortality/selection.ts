// The WHO rules for selecting the underlying cause (ICD-10 volume 2), as far as they bear on cancer.
import { isIn } from './codes.ts';
import { isMalignant, isNeoplasm, isPast, type CodedNeoplasm } from './coding.ts';
import type { Match } from './concepts.ts';
import { selectFromPartII } from './part-two.ts';
import { choosePrimary, type Selection } from './primary.ts';
import { conditionsOf, type Part, type PlacedCondition, type Reading } from './reading.ts';
import { RIVAL_ROLES } from './terms/conditions.ts';

export function selectUnderlyingCause(reading: Reading): Selection {
  const { partI, partII } = reading;
  const named = partI.neoplasms.filter(isNeoplasm);
  const [first, ...others] = named;
  if (!first) return selectFromPartII(reading);

  const conditions = conditionsOf(partI);
  const primary = choosePrimary(
    [first, ...others, ...partI.neoplasms.filter((one) => !isNeoplasm(one))],
    partII.neoplasms,
  );
  const { neoplasm } = primary;
  const rival = findRival(first, partI, conditions) ?? findHiv(neoplasm, conditions, partII);
  if (rival) {
    return {
      evidence: [rival],
      doubt: 'Part I names a neoplasm, but the rules select another condition.',
    };
  }

  const evidence = [first, neoplasm];
  if (named.every(isPast)) {
    return weighHistory({ primary, evidence }, first, partI, conditions);
  }
  if (named.every(({ qualifiers }) => qualifiers.has('possible'))) {
    return { primary, evidence, doubt: 'The neoplasm is only said to be possible.' };
  }
  return { primary, evidence };
}

/** A condition that is selected instead of the first neoplasm in the chain. */
function findRival(
  neoplasm: CodedNeoplasm,
  partI: Part,
  conditions: readonly PlacedCondition[],
): PlacedCondition | undefined {
  const wasTreated = conditions.some(({ term }) => term.role === 'treatment');
  const brokeBone = conditions.some(({ term }) => term.id === 'pathological-fracture');
  const sharesLink = followsAnotherCondition(neoplasm, partI);

  return conditions.find(({ term: { id, role }, link, start }) => {
    if (!RIVAL_ROLES.includes(role)) return false;
    if (id === 'cirrhosis' && isIn(neoplasm.code, 'C22')) return false;
    if (role === 'poisoning' && wasTreated) return false;
    if (role === 'external' && brokeBone) return false;
    // The sequence breaks above the neoplasm. Radiation does cause coronary disease.
    if (link < neoplasm.link) return role !== 'disease' && !(wasTreated && role === 'independent');
    if (link === neoplasm.link && start >= neoplasm.end) {
      return (role === 'poisoning' || role === 'external') && describes(neoplasm, start, partI);
    }
    // Of the conditions on one line, the first is selected.
    if (link === neoplasm.link) return start < neoplasm.start && sharesLink;
    // Nothing below can cause a cancer, but it can cause what the cancer is listed after.
    return sharesLink || (role === 'external' && !isMalignant(neoplasm));
  });
}

/** In "cancer pain medication overdose", the neoplasm only describes what follows it. */
function describes(
  { link, end, sites }: CodedNeoplasm,
  conditionStart: number,
  { terms }: Part,
): boolean {
  const between = terms[link]?.filter(({ start }) => start >= end && start < conditionStart) ?? [];
  const runsOn = between.length > 0 && between.every(({ term }) => term.kind !== 'joint');
  return runsOn && sites.length === 0;
}

/** True of "COPD and lung cancer"; not of "fracture through a metastasis". */
function followsAnotherCondition(neoplasm: CodedNeoplasm, { terms }: Part): boolean {
  const before = terms[neoplasm.link]?.filter(({ end }) => end <= neoplasm.start) ?? [];
  const condition = before.findIndex(
    ({ term }) => term.kind === 'disorder' && term.role !== 'treatment',
  );
  if (condition < 0) return false;
  const isStrong = ({ term }: Match): boolean =>
    term.kind === 'disorder' && (term.role === 'independent' || term.role === 'external');
  return (
    before.some(isStrong) ||
    before.slice(condition).some(({ term }) => term.kind === 'joint' && term.id !== 'aside')
  );
}

/** Kaposi sarcoma and lymphomas are put down to HIV disease (B21), wherever it is named. */
function findHiv(
  { code }: CodedNeoplasm,
  conditions: readonly PlacedCondition[],
  partII: Part,
): PlacedCondition | undefined {
  const isHiv = ({ term }: PlacedCondition): boolean => term.role === 'hiv';
  if (isIn(code, 'C46 C82-C86')) return conditions.find(isHiv) ?? conditionsOf(partII).find(isHiv);
  return isIn(code, 'C53 C81') ? conditions.find(isHiv) : undefined;
}

/** A past cancer is the cause only when it stands as the cause of something that it can explain. */
function weighHistory(
  selection: Selection,
  neoplasm: CodedNeoplasm,
  partI: Part,
  conditions: readonly PlacedCondition[],
): Selection {
  const doubt = 'Part I gives the neoplasm as past history.';
  const wasTreated = conditions.some(
    ({ term, link }) => term.role === 'treatment' && link < neoplasm.link,
  );
  const rival = conditions.find(({ term }) => RIVAL_ROLES.includes(term.role));
  const isAside = partI.terms[neoplasm.link]?.some(
    ({ term, end }) => term.kind === 'joint' && end <= neoplasm.start,
  );
  if (wasTreated || (!rival && !isAside)) return { ...selection, doubt };
  return { evidence: rival ? [rival] : partI.links.slice(0, 1), doubt };
}
