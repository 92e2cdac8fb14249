// The final margin: what stands after frozen sections, further excisions and amendments.
import { toFinding, type Finding } from '../../finding.ts';
import type { Claim } from '../claims/index.ts';
import type { MarginStatus } from '../findings.ts';
import { has, hasAny, hasRole, type Cue, type Kind } from '../report/cues.ts';
import { withDoubts } from '../review.ts';
import { authorityOf, disagreement, highest, preferring } from '../settle.ts';
import { covers, involvedCues, isSite } from './sites.ts';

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
const OF_SOME_MARGINS: readonly Kind[] = ['rest', 'lesser', 'dominant'];

/** "Benign glands at the ink" says nothing of tumour there. */
function isClear({ verdict, cues }: Claim): boolean {
  return verdict === 'absent' || (verdict === 'benign' && !has(cues, 'at'));
}

function isFinal({ cues, passage }: Claim): boolean {
  return has(cues, 'final') || has(passage.label ?? [], 'final');
}

export function isFrozen({ passage: { section, cues } }: Claim): boolean {
  return section === 'frozen' || (has(cues, 'frozen') && !has(cues, 'final'));
}

/** Speaks for every margin, as against one site, one nodule or "all other margins". */
function isBlanket({ cues, passage }: Claim): boolean {
  if (hasAny(passage.cues, OF_SOME_MARGINS)) return false;
  if (has(cues, 'all')) return true;
  const narrows = (cue: Cue): boolean => isSite(cue) || cue.kind === 'side' || cue.kind === 'ink';
  return !cues.some(narrows) && !has(passage.cues, 'extension');
}

/** Tumour in tissue sent apart does not contradict clear margins on the gland itself. */
function isSeparatePart({ cues }: Claim): boolean {
  const isExcised = cues.some(
    ({ kind }, index) => kind === 'excision' && cues[index - 1]?.kind === 'comma',
  );
  return isExcised || hasRole(cues, 'operation') || has(cues, 'final');
}

function isLater(clear: Claim, claim: Claim): boolean {
  if (clear.passage.revision !== claim.passage.revision)
    return clear.passage.revision > claim.passage.revision;
  return isFinal(clear) && (!isFinal(claim) || clear.passage.index > claim.passage.index);
}

export function refersToPart(text: string, { passage: { start, end } }: Claim): boolean {
  return REFERS_TO_PART.test(text.slice(start, end + REFERENCE_REACH));
}

function isCleared(text: string, claim: Claim, clears: readonly Claim[]): boolean {
  const refersOn = refersToPart(text, claim);
  return clears.some((clear) => {
    if (has(clear.passage.cues, 'rest') || has(clear.passage.cues, 'artefact')) return false;
    const isReferredTo = refersOn && clear.passage !== claim.passage && clear.cues.some(isSite);
    if (!isReferredTo && !isLater(clear, claim)) return false;
    return (
      isBlanket(clear) ||
      covers(text, [...(clear.passage.label ?? []), ...clear.cues], involvedCues(claim))
    );
  });
}

function toStatus(value: MarginStatus, grounds: readonly Claim[], doubt?: string): FinalStatus {
  const finding = toFinding(value, 'stated', grounds[0]?.evidence ?? []);
  return { finding: withDoubts(finding, [doubt]), grounds };
}

/** Weighs claims of tumour at a margin, or of doubt, against those that every margin is clear. */
function against(
  value: MarginStatus,
  claims: readonly Claim[],
  blankets: readonly Claim[],
): FinalStatus {
  const claim = claims[0] as Claim;
  const rivals = blankets.filter(
    ({ passage }) => passage !== claim.passage && passage.revision >= claim.passage.revision,
  );
  const [rival] = highest(rivals, authorityOf);
  if (!rival || authorityOf(rival) < Math.max(2, authorityOf(claim)) || isSeparatePart(claim))
    return toStatus(value, claims);
  const said = value === 'positive' ? 'a positive margin' : 'a margin in doubt';
  const conflict = disagreement(claim, said, rival, 'clear margins');
  const isOutvoted = new Set(rivals.map(({ passage }) => passage.section)).size > claims.length;
  // The word "carcinoma" under "Margins:" may be a scrap of "uninvolved by carcinoma".
  const isScrap = claims.every(
    ({ cues, evidence }) => evidence.length > 1 && !hasRole(cues, 'verdict') && !cues.some(isSite),
  );
  const yields = isOutvoted || isScrap || authorityOf(rival) > authorityOf(claim);
  const { finding, grounds } = yields
    ? toStatus('negative', [rival], conflict)
    : toStatus(value, claims, conflict);
  // Whoever reviews it needs to see both sides.
  const evidence = [...finding.evidence, ...(yields ? claim : rival).evidence];
  return { finding: { ...finding, evidence }, grounds };
}

function weigh(text: string, claims: readonly Claim[]): FinalStatus | undefined {
  if (claims.length === 0) return undefined;
  const clears = claims.filter(isClear);
  const blankets = clears.filter(isBlanket);
  const standing = (wanted: Claim['verdict']): readonly Claim[] => {
    const uncleared = claims.filter(
      (claim) => claim.verdict === wanted && !isCleared(text, claim, clears.slice(-MOST_EXCISIONS)),
    );
    return highest(uncleared, authorityOf);
  };
  const involved = standing('present');
  if (involved.length > 0) return against('positive', involved, blankets);
  const doubtful = standing('doubtful');
  if (doubtful.length > 0) return against('indeterminate', doubtful, blankets);

  const latest = highest(
    preferring(clears, (claim) => blankets.length === 0 || isBlanket(claim)),
    ({ passage }) => passage.revision,
  );
  const best = highest(preferring(latest, isFinal), authorityOf);
  const grounds = best.length > 0 ? best : claims.filter(({ verdict }) => verdict === 'near');
  return grounds.length > 0 ? toStatus('negative', grounds) : undefined;
}

export function finalStatus(text: string, claims: readonly Claim[]): FinalStatus | undefined {
  const permanent = weigh(
    text,
    claims.filter((claim) => !isFrozen(claim)),
  );
  if (permanent) return permanent;
  const frozen = weigh(text, claims);
  const doubt = 'Only a frozen section gives the margin.';
  return frozen && { finding: withDoubts(frozen.finding, [doubt]), grounds: frozen.grounds };
}
