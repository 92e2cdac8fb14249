// The statements about surgical margins, and what the rules make of each.
import { claimsAt, type Claim } from '../claims/index.ts';
import { judgeSentence } from '../claims/sentence.ts';
import { first, has, hasAny, hasRole, indexOf, type Cue, type Kind } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import { bears, SIGN } from '../report/signs.ts';
import { isSite } from './sites.ts';

const DETAILS: readonly Kind[] = ['detail', 'gleason', 'extension'];

/** "Tumour is in the margin's section, but not at the ink": the ink decides. */
function deniedInk(cues: readonly Cue[]): Cue | undefined {
  const turn = indexOf(cues, 'but');
  if (turn < 0) return undefined;
  const rest = cues.slice(turn);
  if (
    !(has(rest, 'negation') || (has(rest, 'clear') && cues[0]?.kind === 'tumour')) ||
    has(rest, 'rest') ||
    hasRole(rest, 'place')
  )
    return undefined;
  return has(cues.slice(0, turn), 'ink') ? undefined : first(rest, 'ink');
}

/** The words that make a passage one about margins. */
function marginCues({ cues, label }: Passage): Cue[] {
  const denied = deniedInk(cues);
  if (denied) return [denied];
  if (has(cues, 'margin')) return cues.filter(({ kind }) => kind === 'margin');
  // "Tumour at ink" is a margin; "the left side is inked black" is not.
  const ink = first(cues, 'ink');
  if (ink) return hasRole(cues, 'noun') || hasRole(cues, 'verdict') ? [ink] : [];
  // "Apex, further excision:" is a margin in all but name.
  const further = label && first(label, 'final');
  return further && cues.some(isSite) && !has(cues, 'node') ? [further] : [];
}

/** The paper's "potential margin sentences". */
export function findCandidates({ about }: Report): Passage[] {
  return about.margin.filter(
    (passage) =>
      !bears(passage, SIGN.grossWord) &&
      (has(passage.cues, 'margin') || marginCues(passage).length > 0),
  );
}

/** "Length of positive margin" and "Gleason pattern at margin" are printed whatever the status. */
export function asksForDetail({ cues, label }: Passage): boolean {
  if (label) return has(label, 'margin') && (hasAny(label, DETAILS) || has(label, 'benign'));
  const opensAsLabel = cues[0]?.kind === 'detail' || cues[0]?.kind === 'gleason';
  return (
    opensAsLabel &&
    !has(cues, 'plus') &&
    !(has(cues, 'tumour') && has(cues, 'involved') && has(cues, 'at'))
  );
}

function isAboutTumourAtEdge({ verdict, cues, passage }: Claim): boolean {
  // "Extension cannot be assessed at the margin" doubts the extension.
  if (verdict === 'doubtful') return cues[0]?.kind !== 'extension' || has(cues, 'and');
  if (verdict !== 'present') return true;
  if (has(passage.label ?? [], 'node') && !has(passage.label ?? [], 'margin')) return false;
  // Tumour in further tissue is not thereby at its edge.
  if (!has(cues, 'margin') && !has(cues, 'ink')) return false;
  // A tear made after the gland was removed is no surgical margin.
  if (has(passage.cues, 'artefact')) return false;
  // "PIN extends to the margin".
  return !has(cues, 'otherTopic') || has(cues, 'tumour') || has(cues, 'colon');
}

/** "Distance to nearest margin: 2 mm" means that there is one, unless it is 0. */
function claimsOfDistance({ text }: Report, passage: Passage, label: readonly Cue[]): Claim[] {
  const { cues, end } = passage;
  const answer = cues.slice(label.length + 1);
  const margin = first(answer, 'margin');
  const stated = margin && judgeSentence(answer, margin)?.verdict;
  const isMeasured = /^\W{0,8}(?:0?\.\d|[1-9])/.test(text.slice(cues[label.length]?.end, end));
  const verdict = stated ?? (isMeasured ? 'near' : undefined);
  return verdict ? [{ verdict, passage, cues, evidence: [quote(text, passage)] }] : [];
}

export function claimsOfMargin(report: Report, passage: Passage): Claim[] {
  const { label } = passage;
  if (label && has(label, 'near') && has(label, 'margin'))
    return claimsOfDistance(report, passage, label);
  if (asksForDetail(passage)) return [];
  const claims: Claim[] = [];
  for (const cue of marginCues(passage)) claims.push(...claimsAt(report, passage, cue));
  return claims.filter(isAboutTumourAtEdge);
}
