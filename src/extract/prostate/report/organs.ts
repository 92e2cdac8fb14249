// Which organ a statement is about, where one report covers two cancers.
import { first, has, hasAny, holdsAt, type Cue, type Kind } from './cues.ts';
import type { Section } from './sections.ts';
import type { Statement } from './statements.ts';

const PASSING_REMARKS: readonly Kind[] = ['margin', 'node', 'metastasis', 'narrative', 'prior'];
const CANCER_SITE = /urothelial|transitional|rect|colon|sigmoid|renal/iy;
const REMOVAL = /(?<=ectomy)/iy;
/** "Prostatic stroma" and "prostatic ducts" are where a bladder's cancer grows to. */
const STROMA_FOLLOWS = / (?:strom|duct)(?!al adeno)/iy;

export function isOrgan({ kind }: Cue): boolean {
  return kind === 'otherOrgan' || kind === 'prostate' || kind === 'gleason';
}

function namesSecondCancer(text: string, { cues }: Statement): boolean {
  if (has(cues, 'cystoprostatectomy')) return true;
  if (!has(cues, 'otherOrgan')) return false;
  const isDenied = has(cues, 'negation') || has(cues, 'clear');
  return cues.some(({ kind, start, end }, index) => {
    if (kind !== 'otherOrgan') return false;
    const isCancer = cues[index + 1]?.kind === 'tumour' && holdsAt(CANCER_SITE, text, start);
    return (isCancer && !isDenied) || holdsAt(REMOVAL, text, end);
  });
}

/** The statements about another organ. With no second cancer, "bladder" is just a margin's name. */
export function findOtherOrgan(
  text: string,
  statements: readonly Statement[],
  sections: readonly Section[],
): Set<Statement> {
  const isOwn = (_: Statement, index: number): boolean => sections[index] !== 'history';
  const ofOtherOrgan = new Set<Statement>();
  if (!statements.some((one, index) => namesSecondCancer(text, one) && isOwn(one, index)))
    return ofOtherOrgan;

  let subjectIsOther = true;
  for (const statement of statements.filter(isOwn)) {
    const { cues } = statement;
    // "Bladder: ..." and "urothelial carcinoma invades the prostate" name their organ first.
    const organ = first(cues, 'gleason') ?? cues.find(isOrgan);
    const isStroma = organ !== undefined && holdsAt(STROMA_FOLLOWS, text, organ.end);
    const isOther: boolean = organ ? isStroma || organ.kind === 'otherOrgan' : subjectIsOther;
    if (isOther) ofOtherOrgan.add(statement);
    // "The ureteric margins are clear" does not change the subject.
    if (!isStroma && !hasAny(cues, PASSING_REMARKS)) subjectIsOther = isOther;
  }
  return ofOtherOrgan;
}
