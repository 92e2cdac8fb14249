// Doubts about what the words mean, whatever the rules of selection make of them.
import { isNeoplasm, type CodedNeoplasm } from './coding.ts';
import type { Match } from './concepts.ts';
import { isStagedOnlyForCancer, STAGES } from './implied.ts';
import type { Part, Reading } from './reading.ts';
import type { Qualifier, Term } from './term.ts';
import { givesNoCause, leavesCauseOpen } from './unstated.ts';

const NO_CAUSE_YET = /^\W*(?:cause )?(?:pending|deferred|awaiting|under investigation)\b/i;
const NEOPLASM_CODE = /\b(?:C\d\d|D[0-3]\d|D4[0-8])(?:\.?\d\d?)?\b/i;
const BARE_CA = /^\W*ca\W*$/i;
/** Systems of staging and grading that only tumours have. */
const TUMOUR_STAGE =
  /\b(?:y?[cp]?T[0-4x][a-d]?[ ,]{0,2}[cp]?N[0-3x]|(?:figo|ajcc|gleason|breslow)\b|dukes?'?s?(?: stage)? [a-d]\b)/i;
const NAMES_NO_DISEASE = /^(?:diseases?|dz|dis)$/i;

/** Why "not cancer" may be wrong. */
export function doubtOtherDeath({ partI, partII }: Reading): string | undefined {
  const hasLine = (pattern: RegExp): boolean => partI.links.some(({ text }) => pattern.test(text));
  if (hasLine(NO_CAUSE_YET)) return 'The cause of death is still pending.';
  if (hasLine(NEOPLASM_CODE)) return "Part I gives a neoplasm's code in place of words.";
  if (hasLine(BARE_CA)) return '"CA" alone may mean cancer.';
  if (hasLine(TUMOUR_STAGE) || partI.terms.some((_, link) => hintsAtCancer(partI, link))) {
    return 'Part I gives a stage or spread without naming a neoplasm.';
  }
  if (partII.neoplasms.some(isNeoplasm) && isCauseOpen(partI)) {
    return 'Part I leaves the cause open, and Part II names a neoplasm.';
  }
  return undefined;
}

function isCauseOpen({ links, terms }: Part): boolean {
  const isIllDefined = ({ term }: Match): boolean =>
    term.kind !== 'disorder' || term.role === 'illDefined';
  return (
    terms.every((matches) => matches.every(isIllDefined)) &&
    links.some(({ text }) => leavesCauseOpen(text) || givesNoCause(text))
  );
}

/** "Sepsis, stage IV lung" and "inoperable pancreas"; not "sarcoidosis, lung, stage IV". */
function hintsAtCancer({ links, terms }: Part, link: number): boolean {
  const matches = terms[link] ?? [];
  if (!matches.some(({ term }) => term.kind === 'qualifier' || isSpread(term))) return false;
  const says = (id: Qualifier['id']): boolean =>
    matches.some(({ term }) => term.kind === 'qualifier' && term.id === id);
  if (says('metastatic')) return !says('denied');
  const hasSpread = matches.some(({ term }) => isSpread(term));
  const isStaged = STAGES.some(says);
  if (!isStaged && !hasSpread && !says('advanced')) return false;

  const offset = links[link]?.start ?? 0;
  const mayNameDisease = ({ term, start, end }: Match): boolean => {
    if (term.kind !== 'other') return false;
    // "End-stage lung disease" is a common cause, and seldom a cancer.
    return (
      !isStaged ||
      !NAMES_NO_DISEASE.test(links[link]?.text.slice(start - offset, end - offset) ?? '')
    );
  };
  // In "recurrent gastric haemorrhage" the site belongs to the condition.
  const isOrgan = ({ term }: Match, index: number): boolean =>
    term.kind === 'site' &&
    isStagedOnlyForCancer(term) &&
    matches[index + 1]?.term.kind !== 'disorder';
  const isStageAlone = isStaged && matches.every(({ term }) => term.kind === 'qualifier');
  return isStageAlone || (matches.some(isOrgan) && !matches.some(mayNameDisease));
}

function isSpread(term: Term): boolean {
  return term.kind === 'joint' && term.id === 'spread';
}

/** "Sepsis, all" may name no leukaemia; "relapsed ALL", or "ALL" on a line of its own, does. */
export function doubtAbbreviation(neoplasm: CodedNeoplasm, { terms }: Part): string | undefined {
  const { morphology, sites, qualifiers, link } = neoplasm;
  if (!morphology.ambiguous || sites.length > 0) return undefined;
  // CUP brings this qualifier with it.
  const isBare = qualifiers.values().every((id) => id === 'unknownPrimary');
  const sharesLine = (terms[link]?.length ?? 0) > 1;
  return isBare && sharesLine ? "The neoplasm's name has other meanings too." : undefined;
}
