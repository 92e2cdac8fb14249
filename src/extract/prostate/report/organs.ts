// Which organ a statement is about, where one report covers two cancers.
import { first, has, hasAny, holdsAt, type Cue, type Kind } from './cues.ts';
import type { Draft, Passage } from './passage.ts';
import { bears, SIGN } from './signs.ts';

const PASSING_REMARKS: readonly Kind[] = ['margin', 'node', 'metastasis', 'narrative', 'prior'];
const CANCER_SITE = /urothelial|transitional|rect|colon|sigmoid|renal/iy;
const REMOVAL = /(?<=ectomy)/iy;
/** "Prostatic stroma" and "prostatic ducts" are where a bladder's cancer grows to. */
const STROMA_FOLLOWS = / (?:strom|duct)(?!al adeno)/iy;

export function isOrgan({ kind }: Cue): boolean {
  return kind === 'otherOrgan' || kind === 'prostate' || kind === 'gleason';
}

function namesSecondCancer(text: string, passage: Passage): boolean {
  const { cues, section } = passage;
  if (!bears(passage, SIGN.otherOrgan) || section === 'history') return false;
  if (has(cues, 'cystoprostatectomy')) return true;
  const isDenied = has(cues, 'negation') || has(cues, 'clear');
  return cues.some(({ kind, start, end }, index) => {
    if (kind !== 'otherOrgan') return false;
    const isCancer = cues[index + 1]?.kind === 'tumour' && holdsAt(CANCER_SITE, text, start);
    return (isCancer && !isDenied) || holdsAt(REMOVAL, text, end);
  });
}

/** False with no second cancer, where "bladder" is just a margin's name. */
export function markOtherOrgan(text: string, passages: readonly Draft[]): boolean {
  if (!passages.some((passage) => namesSecondCancer(text, passage))) return false;
  let subjectIsOther = true;
  for (const passage of passages) {
    const { cues, section } = passage;
    if (section === 'history') continue;
    // "Bladder: ..." and "urothelial carcinoma invades the prostate" name their organ first.
    const organ = first(cues, 'gleason') ?? cues.find(isOrgan);
    const isStroma = organ !== undefined && holdsAt(STROMA_FOLLOWS, text, organ.end);
    const isOther: boolean = organ ? isStroma || organ.kind === 'otherOrgan' : subjectIsOther;
    passage.isOtherOrgan = isOther;
    // "The ureteric margins are clear" does not change the subject.
    if (!isStroma && !hasAny(cues, PASSING_REMARKS)) subjectIsOther = isOther;
  }
  return true;
}
