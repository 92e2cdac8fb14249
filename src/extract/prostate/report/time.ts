// Whether words are about the specimen in hand, or about the past, a plan or a scan.
import { cueAt, isOf, type Cue } from './cues.ts';
import { Hint, Term, toKinds, Word } from './kinds.ts';
import type { Passage } from './passage.ts';

const BACK_TO_THE_SPECIMEN = toKinds({
  terms: Term.prostatectomy,
  words: Word.but,
  hints: Hint.now,
});
const SOURCES = toKinds({
  terms: Term.biopsy | Term.gleason | Term.gradeGroup,
  words: Word.but,
  hints: Hint.imaging,
});

/** A scan shows extension, but gives no grade: "MRI target, biopsy: Gleason 4+3". */
function isOfImaging({ cues, hints }: Passage, position: number): boolean {
  if (!(hints & Hint.imaging) || hints & Hint.plus) return false;
  const source = cues.findLast((cue) => cue.start <= position && isOf(cue, SOURCES));
  return source?.hints === Hint.imaging;
}

/** The cue at which the reach of "previous" or "if" ends. */
function endOfReach(cues: readonly Cue[], index: number): Cue | undefined {
  const before = cueAt(cues, index - 1).words;
  // "Without previous treatment" looks back at nothing.
  if (before & Word.without) return cues[index];
  // "Gleason score (if applicable):".
  let closers = before & Word.open && cueAt(cues, index).hints & Hint.planned ? Word.close : 0;
  for (let later = index + 1; later < cues.length; later++) {
    const cue = cues[later] as Cue;
    if (cue.words & closers || isOf(cue, BACK_TO_THE_SPECIMEN)) return cue;
    if (!(cue.hints & Hint.therapy)) continue;
    // "After previous therapy: carcinoma".
    const isOfTumour = cues.slice(0, index).some(({ terms }) => terms & Term.tumour);
    closers |= isOfTumour ? Word.colon | Word.comma : Word.colon;
  }
  return undefined;
}

/** Whether a word such as "previous" or "if" governs the text at `position`. */
export function isAboutAnotherTime(passage: Passage, position: number): boolean {
  if (!(passage.hints & Hint.anyOtherTime)) return false;
  const { cues } = passage;
  let settledAt = -1;
  for (let index = 0; index < cues.length; index++) {
    const { hints, start } = cues[index] as Cue;
    if (start >= position) break;
    if (!(hints & (Hint.prior | Hint.planned)) || start < settledAt) continue;
    settledAt = endOfReach(cues, index)?.start ?? position;
    if (settledAt >= position) return true;
  }
  return isOfImaging(passage, position);
}
