// Whose stage a code is, where a report stages two organs.
import { has, holdsAt, type Cue } from '../report/cues.ts';
import { isOrgan } from '../report/organs.ts';
import type { Passage, Report } from '../report/report.ts';
import type { Located } from '../settle.ts';

const MOST_TABLE_ROWS = 12;
const ORGAN_FOLLOWS = / ?(?:\(|\[|for |of |- )(?:the |urinary ){0,2}/y;
const ORGAN_REACH = 48;

function columnOf({ cues }: Passage, position: number): number {
  return cues.filter(({ kind, start }) => kind === 'colon' && start < position).length;
}

function namesBothOrgans({ cues }: Passage): boolean {
  return has(cues, 'otherOrgan') && (has(cues, 'prostate') || has(cues, 'gleason'));
}

/** The organ that heads the code's column, in a table with one for each. */
function organOfColumn(passages: readonly Passage[], { passage, start }: Located): Cue | undefined {
  if (!passage.label || columnOf(passage, passage.end) < 2) return undefined;
  const rows = passages.slice(Math.max(0, passage.index - MOST_TABLE_ROWS), passage.index);
  const header = rows.findLast((row) => namesBothOrgans(row) && !has(row.cues, 'tumour'));
  return header?.cues.find(
    (cue) => isOrgan(cue) && columnOf(header, cue.start) === columnOf(passage, start),
  );
}

/** "pT2b N0 (bladder); pT3a N0 (prostate)", or "bladder pT2b, prostate pT3a". */
function organOnLine(text: string, { passage, start, end }: Located): Cue | undefined {
  if (!namesBothOrgans(passage)) return undefined;
  const organs = passage.cues.filter(isOrgan);
  const isFollowed = holdsAt(ORGAN_FOLLOWS, text, end);
  const after = organs.find((cue) => isFollowed && cue.start === ORGAN_FOLLOWS.lastIndex);
  return after ?? organs.findLast((cue) => cue.start < start && start - cue.end < ORGAN_REACH);
}

export function isOfOtherOrgan({ text, passages }: Report, codes: Located): boolean {
  const organ = organOfColumn(passages, codes) ?? organOnLine(text, codes);
  return organ ? organ.kind === 'otherOrgan' : codes.passage.isOtherOrgan;
}
