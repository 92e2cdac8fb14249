// The final margin: what stands after frozen sections, further excisions and amendments.
import { toFinding, type Finding } from '../../finding.ts';
import type { Claim } from '../claims/index.ts';
import type { MarginStatus } from '../findings.ts';
import { cueAt } from '../report/cues.ts';
import { Hint, Term, Word } from '../report/kinds.ts';
import { labelOf } from '../report/passage.ts';
import { withDoubt } from '../review.ts';
import { authorityOf, disagreement, highest, preferring, revisionOf } from '../settle.ts';
import { covers, involvedCues } from './regions.ts';

export interface FinalStatus {
  readonly finding: Finding<MarginStatus>;
  /** The claims that the finding rests on; the first is the one quoted. */
  readonly grounds: readonly Claim[];
}

/** More than any report has; it bounds the comparison of each involved site with each excision. */
const MOST_EXCISIONS = 16;
const SEE_PART =
  /\b(?:see|refer to) (?:also )?(?:separately|part|specimen)[^.]{0,60}?(?:final|additional|true|further)/;
const REFERS_TO_PART = new RegExp(`${SEE_PART.source}|not (?:the|a) (?:final|true)`, 'i');
const REFERENCE_REACH = 80;
const OF_SOME_MARGINS = Word.rest | Word.lesser | Word.dominant;

function isFinal({ said, passage: { label } }: Claim): boolean {
  return ((said.words | (label ? label.words : 0)) & Word.final) !== 0;
}

export function isFrozen({ passage: { section, words, hints } }: Claim): boolean {
  return section === 'frozen' || ((hints & Hint.frozen) !== 0 && !(words & Word.final));
}

/** Speaks for every margin, as against one site, one nodule or "all other margins". */
function isBlanket({ said, passage }: Claim): boolean {
  if (passage.words & OF_SOME_MARGINS) return false;
  if (said.words & Word.all) return true;
  return !(said.terms & (Term.anySite | Term.side | Term.ink) || passage.terms & Term.extension);
}

/** Tumour in tissue sent apart does not contradict clear margins on the gland itself. */
function isSeparatePart({ said: { terms, words, cues } }: Claim): boolean {
  if (terms & Term.anyOperation || words & Word.final) return true;
  return cues.some(
    (cue, index) => cue.words & Word.excision && cueAt(cues, index - 1).words & Word.comma,
  );
}

function isLater(clear: Claim, claim: Claim): boolean {
  if (clear.passage.revision !== claim.passage.revision)
    return clear.passage.revision > claim.passage.revision;
  return isFinal(clear) && (!isFinal(claim) || clear.passage.index > claim.passage.index);
}

export function refersToPart(text: string, { passage: { start, end } }: Claim): boolean {
  return REFERS_TO_PART.test(text.slice(start, end + REFERENCE_REACH));
}

function clears(text: string, clear: Claim, claim: Claim): boolean {
  const { passage, said } = clear;
  if (passage.words & Word.rest || passage.hints & Hint.artefact) return false;
  const mayBeReferredTo = passage !== claim.passage && said.terms & Term.anySite;
  if (!isLater(clear, claim) && !(mayBeReferredTo && refersToPart(text, claim))) return false;
  if (isBlanket(clear)) return true;
  return covers(text, [...labelOf(passage).cues, ...said.cues], involvedCues(claim));
}

function toStatus(value: MarginStatus, grounds: readonly Claim[], doubt?: string): FinalStatus {
  const finding = toFinding(value, 'stated', (grounds[0] as Claim).evidence);
  return { finding: withDoubt(finding, doubt), grounds };
}

/** Weighs claims of tumour at a margin, or of doubt, against those that every margin is clear. */
function against(
  value: MarginStatus,
  claims: readonly Claim[],
  denials: readonly Claim[],
): FinalStatus {
  const claim = claims[0] as Claim;
  const rivals = denials.filter(
    (one) =>
      one.passage !== claim.passage && revisionOf(one) >= revisionOf(claim) && isBlanket(one),
  );
  if (rivals.length === 0) return toStatus(value, claims);
  const rival = highest(rivals, authorityOf)[0] as Claim;
  if (authorityOf(rival) < Math.max(2, authorityOf(claim)) || isSeparatePart(claim))
    return toStatus(value, claims);
  const saying = value === 'positive' ? 'a positive margin' : 'a margin in doubt';
  const conflict = disagreement(claim, saying, rival, 'clear margins');
  const isOutvoted = new Set(rivals.map(({ passage }) => passage.section)).size > claims.length;
  // The word "carcinoma" under "Margins:" may be a scrap of "uninvolved by carcinoma".
  const isScrap = claims.every(
    ({ said, evidence }) =>
      evidence.length > 1 && !(said.words & Word.anyVerdict || said.terms & Term.anySite),
  );
  const yields = isOutvoted || isScrap || authorityOf(rival) > authorityOf(claim);
  const { finding, grounds } = yields
    ? toStatus('negative', [rival], conflict)
    : toStatus(value, claims, conflict);
  // Whoever reviews it needs to see both sides.
  const evidence = [...finding.evidence, ...(yields ? claim : rival).evidence];
  return { finding: { ...finding, evidence }, grounds };
}

/** The weightiest of the claims that no further tissue has cleared. */
function standing(
  text: string,
  claims: readonly Claim[],
  denials: readonly Claim[],
): readonly Claim[] {
  if (claims.length === 0 || denials.length === 0) return highest(claims, authorityOf);
  const latest = denials.slice(-MOST_EXCISIONS);
  const uncleared = claims.filter((claim) => !latest.some((clear) => clears(text, clear, claim)));
  return highest(uncleared, authorityOf);
}

function weigh(text: string, claims: readonly Claim[]): FinalStatus | undefined {
  const denials: Claim[] = [];
  const presences: Claim[] = [];
  const doubts: Claim[] = [];
  for (const claim of claims) {
    const { verdict } = claim;
    if (verdict === 'present') presences.push(claim);
    else if (verdict === 'absent') denials.push(claim);
    else if (verdict === 'doubtful') doubts.push(claim);
    // "Benign glands at the ink" says nothing of tumour there.
    else if (verdict === 'benign' && !(claim.said.words & Word.anyPlacing)) denials.push(claim);
  }
  const involved = standing(text, presences, denials);
  if (involved.length > 0) return against('positive', involved, denials);
  const doubtful = standing(text, doubts, denials);
  if (doubtful.length > 0) return against('indeterminate', doubtful, denials);

  const latest = highest(preferring(denials, isBlanket), revisionOf);
  const best = highest(preferring(latest, isFinal), authorityOf);
  const grounds = best.length > 0 ? best : claims.filter(({ verdict }) => verdict === 'near');
  return grounds.length > 0 ? toStatus('negative', grounds) : undefined;
}

export function finalStatus(text: string, claims: readonly Claim[]): FinalStatus | undefined {
  if (!claims.some(isFrozen)) return weigh(text, claims);
  const permanent = weigh(
    text,
    claims.filter((claim) => !isFrozen(claim)),
  );
  if (permanent) return permanent;
  const frozen = weigh(text, claims);
  const doubt = 'Only a frozen section gives the margin.';
  return frozen && { finding: withDoubt(frozen.finding, doubt), grounds: frozen.grounds };
}
