// Whose stage a code is, where a report stages two organs.
import { holdsAt } from '../../../text/patterns.ts';
import type { Cue } from '../report/cues.ts';
import { Term, Word } from '../report/kinds.ts';
import { answerOf, type Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';

const MOST_TABLE_ROWS = 12;
const ORGAN_FOLLOWS = / ?(?:\(|\[|for |of |- )(?:the |urinary ){0,2}/y;
const ORGAN_REACH = 48;

function columnOf({ cues }: Passage, position: number): number {
  return cues.filter(({ words, start }) => words & Word.colon && start < position).length;
}

function namesBothOrgans({ terms }: Passage): boolean {
  return (terms & Term.otherOrgan && terms & (Term.prostate | Term.gleason)) !== 0;
}

/** The organ that heads the code's column, in a table with one for each. */
function organOfColumn(passages: readonly Passage[], row: Passage, start: number): Cue | undefined {
  if (!row.label || !(answerOf(row).words & Word.colon)) return undefined;
  const rows = passages.slice(Math.max(0, row.index - MOST_TABLE_ROWS), row.index);
  const header = rows.findLast((above) => namesBothOrgans(above) && !(above.terms & Term.tumour));
  return header?.cues.find(
    (cue) => cue.terms & Term.anyOrgan && columnOf(header, cue.start) === columnOf(row, start),
  );
}

/** "pT2b N0 (bladder); pT3a N0 (prostate)", or "bladder pT2b, prostate pT3a". */
function organOnLine(text: string, line: Passage, start: number, end: number): Cue | undefined {
  if (!namesBothOrgans(line)) return undefined;
  const organs = line.cues.filter(({ terms }) => terms & Term.anyOrgan);
  const isFollowed = holdsAt(ORGAN_FOLLOWS, text, end);
  const after = organs.find((cue) => isFollowed && cue.start === ORGAN_FOLLOWS.lastIndex);
  return after ?? organs.findLast((cue) => cue.start < start && start - cue.end < ORGAN_REACH);
}

/** Of the codes from `start` to `end`. */
export function isOfOtherOrgan(
  { text, passages }: Report,
  passage: Passage,
  start: number,
  end: number,
): boolean {
  const organ = organOfColumn(passages, passage, start) ?? organOnLine(text, passage, start, end);
  return organ ? organ.terms === Term.otherOrgan : passage.isOtherOrgan;
}
