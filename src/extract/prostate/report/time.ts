// Whether words are about the specimen in hand, or about the past, a plan or a scan.
import { has, type Cue, type Kind } from './cues.ts';
import type { Statement } from './passage.ts';
import { SIGN } from './signs.ts';

const BACK_TO_THE_SPECIMEN: readonly Kind[] = ['now', 'but', 'prostatectomy'];
const OF_TISSUE: readonly Kind[] = ['biopsy', 'gleason', 'gradeGroup', 'but'];

/** A scan shows extension, but gives no grade: "MRI target, biopsy: Gleason 4+3". */
function isOfImaging(cues: readonly Cue[], position: number): boolean {
  if (!has(cues, 'imaging') || has(cues, 'plus')) return false;
  const source = cues.findLast(
    ({ kind, start }) => start <= position && (kind === 'imaging' || OF_TISSUE.includes(kind)),
  );
  return source?.kind === 'imaging';
}

/** The cue at which the reach of "previous" or "if" ends. */
function endOfReach(cues: readonly Cue[], index: number): Cue | undefined {
  const before = index > 0 ? cues[index - 1]?.kind : undefined;
  // "Without previous treatment" looks back at nothing.
  if (before === 'without') return cues[index];
  const isCondition = before === 'open' && cues[index]?.kind === 'planned';
  const isOfTumour = has(cues.slice(0, index), 'tumour');
  let isTreatment = false;
  return cues.slice(index + 1).find(({ kind }) => {
    isTreatment ||= kind === 'therapy';
    // "Gleason score (if applicable):" and "after previous therapy: carcinoma".
    if (
      (isCondition && kind === 'close') ||
      (isTreatment && (kind === 'colon' || (kind === 'comma' && isOfTumour)))
    )
      return true;
    return BACK_TO_THE_SPECIMEN.includes(kind);
  });
}

/** Whether a word such as "previous" or "if" governs the text at `position`. */
export function isAboutAnotherTime({ cues, signs }: Statement, position: number): boolean {
  if (!(signs & SIGN.ofAnotherTime)) return false;
  let isSettled = -1;
  for (let index = 0; index < cues.length; index++) {
    const { kind, start } = cues[index] as Cue;
    if (start >= position) break;
    if ((kind !== 'prior' && kind !== 'planned') || start < isSettled) continue;
    isSettled = endOfReach(cues, index)?.start ?? position;
    if (isSettled >= position) return true;
  }
  return isOfImaging(cues, position);
}
