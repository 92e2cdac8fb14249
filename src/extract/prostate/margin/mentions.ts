// The statements about surgical margins, and what the rules make of each.
import { claimsAt, labelOf, type Claim } from '../report/claims.ts';
import { first, has, hasRole, type Cue } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';
import { isSite } from './sites.ts';

function marginCues(passage: Passage): Cue[] {
  const { cues } = passage;
  if (has(cues, 'margin')) return cues.filter(({ kind }) => kind === 'margin');
  // "Tumour at ink" is a margin; "the left side is inked black" is not.
  const further = first(labelOf(passage) ?? [], 'final');
  if (further && cues.some(isSite) && !has(cues, 'node') && !has(cues, 'ink')) return [further];
  const ink = first(cues, 'ink');
  return ink && (hasRole(cues, 'noun') || hasRole(cues, 'verdict')) ? [ink] : [];
}

/** The paper's "potential margin sentences". */
export function findCandidates(report: Report): Passage[] {
  return report.results.filter(
    (passage) => marginCues(passage).length > 0 && !has(passage.cues, 'grossWord'),
  );
}

/** "Length of positive margin" and "Gleason pattern at margin" are printed whatever the status. */
export function asksForDetail(passage: Passage): boolean {
  const label =
    labelOf(passage) ??
    (passage.cues[0]?.kind === 'detail' || passage.cues[0]?.kind === 'gleason' ? passage.cues : []);
  const margin = first(label, 'margin');
  if (
    !margin ||
    (!has(passage.cues, 'colon') &&
      has(label, 'tumour') &&
      has(label, 'involved') &&
      label.length > 6)
  )
    return false;
  return label.some(({ kind }) => kind === 'detail' || kind === 'gleason' || kind === 'extension');
}

function isAboutTumour({ verdict, cues, passage }: Claim): boolean {
  if (verdict !== 'present') return true;
  // Tumour in further tissue is not thereby at its edge.
  if (![...cues, ...passage.cues].some(({ kind }) => kind === 'margin' || kind === 'ink'))
    return false;
  // A tear made after the gland was removed is no surgical margin.
  if (has(passage.cues, 'artefact')) return false;
  // "PIN extends to the margin" and "a capsular incision is present at the ink".
  return !has(cues, 'otherTopic') || has(cues, 'tumour') || has(cues, 'colon');
}

export function claimsOfMargin(report: Report, passage: Passage): Claim[] {
  if (asksForDetail(passage)) return [];
  const label = labelOf(passage);
  const cues = marginCues(passage);
  // "Margins: apex clear; tumour at the base margin" is read both as a field and as a sentence.
  const read =
    label && (has(label, 'near') || has(label, 'benign'))
      ? []
      : cues.flatMap((cue) => claimsAt(report, passage, cue));
  return read.filter(isAboutTumour);
}
