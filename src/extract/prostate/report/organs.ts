// Which organ a statement is about, where one report covers two cancers.
import { holdsAt } from '../../../text/patterns.ts';
import { between, cueAt, firstTerm, type Cue } from './cues.ts';
import { Hint, shareKind, Term, toKinds, Word } from './kinds.ts';
import { holding, type Draft, type Passage } from './passage.ts';

const OTHER_ORGAN = toKinds({ terms: Term.otherOrgan | Term.cystoprostatectomy });
const PASSING_REMARKS = toKinds({
  terms: Term.margin | Term.node | Term.metastasis,
  hints: Hint.narrative | Hint.prior,
});
const CANCER_SITE = /urothelial|transitional|rect|colon|sigmoid|renal/iy;
const REMOVAL = /(?<=ectomy)/iy;
/** "Prostatic stroma" and "prostatic ducts" are where a bladder's cancer grows to. */
const STROMA_FOLLOWS = / (?:strom|duct)(?!al adeno)/iy;

function namesSecondCancer(text: string, { cues, terms, words, section }: Passage): boolean {
  if (section === 'history') return false;
  if (terms & Term.cystoprostatectomy) return true;
  const isDenied = words & Word.anyDenial;
  for (let index = 0; index < cues.length; index++) {
    const cue = cueAt(cues, index);
    if (cue.terms !== Term.otherOrgan) continue;
    const isCancer = !isDenied && cueAt(cues, index + 1).terms & Term.tumour;
    if (isCancer && holdsAt(CANCER_SITE, text, cue.start)) return true;
    if (holdsAt(REMOVAL, text, cue.end)) return true;
  }
  return false;
}

/** "Extension with invasion of the rectal wall" is still of the cancer under discussion. */
function isInvaded({ cues }: Passage, organ: Cue): boolean {
  if (organ.terms !== Term.otherOrgan || cueAt(cues, cues.indexOf(organ) + 1).terms & Term.tumour)
    return false;
  const { terms, words } = between(cues, 0, organ.start);
  return (terms & (Term.extension | Term.invasion) || words & Word.involved) !== 0;
}

/** False with no second cancer, where "bladder" is just a margin's name. */
export function markOtherOrgan(text: string, passages: readonly Draft[]): boolean {
  if (!holding(passages, OTHER_ORGAN).some((one) => namesSecondCancer(text, one))) return false;
  let subjectIsOther = true;
  for (const passage of passages) {
    if (passage.section === 'history') continue;
    // "Bladder: ..." and "urothelial carcinoma invades the prostate" name their organ first.
    const named = firstTerm(passage, Term.gleason) ?? firstTerm(passage, Term.anyOrgan);
    const organ = named && !isInvaded(passage, named) ? named : undefined;
    const isStroma = organ !== undefined && holdsAt(STROMA_FOLLOWS, text, organ.end);
    const isOther: boolean = organ ? isStroma || organ.terms === Term.otherOrgan : subjectIsOther;
    passage.isOtherOrgan = isOther;
    // "The ureteric margins are clear" does not change the subject.
    if (!isStroma && !shareKind(passage, PASSING_REMARKS)) subjectIsOther = isOther;
  }
  return true;
}
