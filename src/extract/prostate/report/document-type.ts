import { has, type Kind } from './cues.ts';
import type { Passage, Report } from './report.ts';
import { isPartLabel } from './sections.ts';
import { bears, SIGN } from './signs.ts';

const REPORT_HEADINGS: ReadonlySet<Kind> = new Set([
  'grossHeading',
  'microHeading',
  'synopticHeading',
]);
const WEIGHTS = { reportSign: 3, noteTitle: 12, noteHeading: 4, noteWord: 1 };
/** A title stands at the top; further down, "see the operative report" is only a reference. */
const TITLE_REACH = 200;
/** A note seldom repeats perineural invasion, vessel invasion and PIN. */
const FEWEST_FINE_DETAILS = 3;
/** So many make a gross description, though its heading be lost. */
const FEWEST_GROSS_REMARKS = 3;
const SHORTHAND_OF_NOTES = /\b(?:s\/p|a\/p|f\/u|y\/o|y\.o)\b/i;

function reportSignOf(text: string, passage: Passage): string | undefined {
  const { heading, cues, start } = passage;
  if (heading && REPORT_HEADINGS.has(heading)) return heading;
  // Letters have a "Diagnosis" too, but not a final or pathologic one.
  if (heading === 'diagnosisHeading' && /^[fp]/i.test(text.charAt(start))) return heading;
  if (cues[0]?.kind === 'reportWord' && !has(cues, 'narrative')) return 'reportWord';
  return isPartLabel(text, passage) ? 'partLabel' : undefined;
}

function noteWeightOf(passage: Passage): number {
  if (!bears(passage, SIGN.ofNote)) return 0;
  const { cues, section, start } = passage;
  if (start < TITLE_REACH && has(cues, 'noteTitle')) return WEIGHTS.noteTitle;
  if (cues[0]?.kind === 'noteWord') return WEIGHTS.noteHeading;
  // A pathologist's history and comment speak of the patient too.
  if (section === 'history' || section === 'comment') return 0;
  // So does a jar "labelled with the patient's name".
  if (bears(passage, SIGN.grossWord)) return 0;
  return has(cues, 'narrative') || has(cues, 'noteWord') ? WEIGHTS.noteWord : 0;
}

/** With no sign of either kind, a list of fields passes, and so do bare results. */
function isBareResult({ text, results }: Report, noteWeight: number): boolean {
  const fields = results.filter(({ label }) => label?.[0]?.role === 'topic').length;
  if (noteWeight >= WEIGHTS.noteHeading || noteWeight > fields / 2) return false;
  return !results.some(({ start, end }) => SHORTHAND_OF_NOTES.test(text.slice(start, end)));
}

/** Weighs the signs of a pathology report against those of a note that retells one. */
export function isPathologyReport(report: Report): boolean {
  const noteWeight = report.passages.reduce((sum, passage) => sum + noteWeightOf(passage), 0);
  const signs = new Set<string>();
  let fineDetails = 0;
  let grossRemarks = 0;
  for (const passage of report.passages) {
    if (bears(passage, SIGN.otherTopic)) fineDetails += 1;
    if (fineDetails === FEWEST_FINE_DETAILS) signs.add('fineDetail');
    if (bears(passage, SIGN.grossWord)) grossRemarks += 1;
    if (grossRemarks === FEWEST_GROSS_REMARKS) signs.add('grossHeading');
    const sign = reportSignOf(report.text, passage);
    if (sign) signs.add(sign);
    if (signs.size > 0 && signs.size * WEIGHTS.reportSign >= noteWeight) return true;
  }
  return signs.size === 0 && isBareResult(report, noteWeight);
}
