import { holdsAt } from '../../../text/patterns.ts';
import { AFTER_LINKING_WORD } from './headings.ts';
import { Hint, Term, toKinds } from './kinds.ts';
import { holding, type Passage } from './passage.ts';
import type { Report } from './report.ts';
import { isPartLabel } from './sections.ts';

const OF_NOTE = toKinds({ hints: Hint.anyOfNote });
const WEIGHTS = { reportSign: 3, noteTitle: 12, noteHeading: 4, noteWord: 1 };
/** A title stands at the top; further down, "see the operative report" is only a reference. */
const TITLE_REACH = 200;
/** A note seldom repeats perineural invasion, vessel invasion and PIN. */
const FEWEST_FINE_DETAILS = 3;
/** So many make a gross description, though its heading be lost. */
const FEWEST_GROSS_REMARKS = 3;
const SHORTHAND_OF_NOTES = /\b(?:s\/p|a\/p|f\/u|y\/o|y\.o)\b/i;

function reportSignOf(text: string, passage: Passage): string | undefined {
  const { heading, first, hints, start } = passage;
  if (heading === 'gross' || heading === 'microscopy' || heading === 'synopsis') return heading;
  // Letters have a "Diagnosis" too, but not a final or pathologic one.
  if (heading === 'diagnosis' && 'fFpP'.includes(text.charAt(start))) return heading;
  if (first.hints & Hint.reportWord && !(hints & Hint.narrative)) return 'reportWord';
  return isPartLabel(text, passage) ? 'partLabel' : undefined;
}

/** "On review for the tumour board" is no title. */
function isNoteTitle(text: string, { cues, start }: Passage): boolean {
  if (start >= TITLE_REACH) return false;
  return cues.some(
    (cue) => cue.hints & Hint.noteTitle && !holdsAt(AFTER_LINKING_WORD, text, cue.start),
  );
}

function noteWeightOf(text: string, passage: Passage): number {
  const { first, hints, section } = passage;
  if (isNoteTitle(text, passage)) return WEIGHTS.noteTitle;
  if (first.hints & Hint.noteWord) return WEIGHTS.noteHeading;
  // A pathologist's history and comment speak of the patient too.
  if (section === 'history' || section === 'comment') return 0;
  // So does a jar "labelled with the patient's name".
  if (hints & Hint.grossWord) return 0;
  // "Note from the tumour board" may still open a note.
  if (passage.start < TITLE_REACH && hints & Hint.noteTitle) return WEIGHTS.noteHeading;
  return hints & (Hint.narrative | Hint.noteWord) ? WEIGHTS.noteWord : 0;
}

/** With no sign of either kind, a list of fields passes, and so do bare results. */
function isBareResult({ text, results }: Report, noteWeight: number): boolean {
  const fields = results.filter(({ label, first }) => label && first.terms & Term.anyTopic).length;
  if (noteWeight >= WEIGHTS.noteHeading || noteWeight > fields / 2) return false;
  return !results.some(({ start, end }) => SHORTHAND_OF_NOTES.test(text.slice(start, end)));
}

/** Weighs the signs of a pathology report against those of a note that retells one. */
export function isPathologyReport(report: Report): boolean {
  const { text, passages } = report;
  const noteWeight = holding(passages, OF_NOTE).reduce(
    (sum, one) => sum + noteWeightOf(text, one),
    0,
  );
  const signs = new Set<string>();
  let fineDetails = 0;
  let grossRemarks = 0;
  for (let index = 0; index < passages.length; index++) {
    const passage = passages[index] as Passage;
    if (passage.terms & Term.otherTopic && ++fineDetails === FEWEST_FINE_DETAILS)
      signs.add('fineDetail');
    if (passage.hints & Hint.grossWord && ++grossRemarks === FEWEST_GROSS_REMARKS)
      signs.add('gross');
    const sign = reportSignOf(text, passage);
    if (sign) signs.add(sign);
    if (signs.size > 0 && signs.size * WEIGHTS.reportSign >= noteWeight) return true;
  }
  return signs.size === 0 && isBareResult(report, noteWeight);
}
