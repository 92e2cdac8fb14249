import { has, type Kind } from './cues.ts';
import type { Passage, Report } from './report.ts';
import { isPartLabel } from './sections.ts';

const REPORT_HEADINGS: ReadonlySet<Kind | undefined> = new Set([
  'grossHeading',
  'microHeading',
  'synopticHeading',
]);
const WEIGHTS = { reportSign: 3, noteTitle: 12, noteWord: 4, narrative: 1 };
/** A title stands at the top; further down, "see the operative report" is only a reference. */
const TITLE_REACH = 200;
/** A note seldom repeats perineural invasion, vessel invasion and PIN. */
const FEWEST_FINE_DETAILS = 3;

function reportSignOf(text: string, passage: Passage): string | undefined {
  const { heading, cues } = passage;
  if (REPORT_HEADINGS.has(heading)) return heading;
  if (
    heading === 'diagnosisHeading' &&
    /^(?:final|path)/i.test(text.slice(passage.start, passage.start + 5))
  ) {
    return heading;
  }
  if (cues[0]?.kind === 'reportWord' && !has(cues, 'narrative')) return 'reportWord';
  return isPartLabel(text, passage) ? 'partLabel' : undefined;
}

function noteWeightOf({ cues, section, start }: Passage): number {
  if (start < TITLE_REACH && has(cues, 'noteTitle')) return WEIGHTS.noteTitle;
  const opensWithNoteWord = cues[0]?.kind === 'noteWord';
  // A pathologist's history and comment speak of the patient too.
  if (section === 'history' || section === 'comment' || section === 'narrative') {
    return opensWithNoteWord ? WEIGHTS.noteWord : 0;
  }
  if (opensWithNoteWord) return WEIGHTS.noteWord;
  return has(cues, 'narrative') || has(cues, 'noteWord') ? WEIGHTS.narrative : 0;
}

const SHORTHAND_OF_NOTES = /\bs\/p\b|\ba\/p\b|\bf\/u\b|\by\/o\b|\by\.o\./i;

/** Weighs the signs of a pathology report against those of a note that retells one. */
export function isPathologyReport({ text, passages, results }: Report): boolean {
  const signs = new Set<string>();
  let noteWeight = 0;
  for (const passage of passages) {
    const sign = reportSignOf(text, passage);
    if (sign) signs.add(sign);
    noteWeight += noteWeightOf(passage);
  }
  const fineDetails = results.filter(({ cues }) => has(cues, 'otherTopic')).length;
  if (fineDetails >= FEWEST_FINE_DETAILS) signs.add('fineDetail');
  if (signs.size > 0) return signs.size * WEIGHTS.reportSign >= noteWeight;
  const speaks = ({ start, end }: Passage): boolean =>
    SHORTHAND_OF_NOTES.test(text.slice(start, end));
  const fields = results.filter(({ cues }) => cues[0]?.role === 'topic' && has(cues, 'colon'));
  return noteWeight <= Math.min(fields.length / 2, WEIGHTS.noteWord - 1) && !results.some(speaks);
}
