// The final margin: what stands after frozen sections, further excisions and amendments.
import { toFinding, type Finding } from '../../finding.ts';
import type { MarginStatus } from '../findings.ts';
import { labelOf, type Claim } from '../report/claims.ts';
import { has, hasRole } from '../report/cues.ts';
import type { Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { authorityOf, disagreement, highest, preferring } from '../settle.ts';
import { covers, involvedCues, isSite } from './sites.ts';

export interface FinalStatus {
  readonly finding: Finding<MarginStatus>;
  /** The claims that the finding rests on; the first is the one quoted. */
  readonly grounds: readonly Claim[];
}

/** More than any report has; it bounds the comparison of each involved site with each later excision. */
const MOST_EXCISIONS = 16;
const REFERS_TO_PART =
  /\b(?:see|refer to) (?:also )?(?:separately|part|specimen)[^.]{0,60}?(?:final|additional|true|further)|not (?:the|a) (?:final|true)/i;

const isClear = ({ verdict }: Claim): boolean => verdict === 'absent' || verdict === 'benign';
const isFrozen = ({ passage }: Claim): boolean =>
  passage.section === 'frozen' ||
  (has(passage.cues, 'frozenHeading') && !has(passage.cues, 'final'));

/** Speaks for every margin, as against one site or "all other margins". */
function isBlanket({ cues, passage }: Claim): boolean {
  if (
    has(passage.cues, 'rest') ||
    has(passage.cues, 'lesser') ||
    (has(passage.cues, 'extension') && !has(cues, 'all'))
  )
    return false;
  return (
    has(cues, 'all') ||
    !cues.some((cue) => isSite(cue) || cue.kind === 'side' || cue.kind === 'ink')
  );
}

function isFinal({ cues, passage }: Claim): boolean {
  return has(labelOf(passage) ?? [], 'final') || has(cues, 'final');
}

function supersedes(text: string, later: Claim, claim: Claim): boolean {
  const isAmendment = later.passage.revision > claim.passage.revision;
  if (
    later.passage.revision < claim.passage.revision ||
    (!isAmendment &&
      (!isFinal(later) || (isFinal(claim) && later.passage.index <= claim.passage.index)))
  )
    return false;
  if (has(later.passage.cues, 'rest')) return false;
  return (
    isBlanket(later) || covers(text, later.passage.cues.concat(later.cues), involvedCues(claim))
  );
}

function standing({ text }: Report, claims: readonly Claim[], verdict: Claim['verdict']): Claim[] {
  const clear = claims.filter(isClear);
  const later = clear
    .filter((claim) => isFinal(claim) || claim.passage.revision > 0)
    .slice(-MOST_EXCISIONS);
  const parts = clear.filter(({ cues }) => cues.some(isSite)).slice(-MOST_EXCISIONS);
  const isCleared = (claim: Claim): boolean => {
    if (later.some((excision) => supersedes(text, excision, claim))) return true;
    const refersOn = REFERS_TO_PART.test(text.slice(claim.passage.start, claim.passage.end + 80));
    return (
      refersOn &&
      parts.some(
        (part) => part.passage !== claim.passage && covers(text, part.cues, involvedCues(claim)),
      )
    );
  };
  return claims.filter((claim) => claim.verdict === verdict && !isCleared(claim));
}

function statusFrom(
  value: MarginStatus,
  grounds: readonly Claim[],
  doubts: (string | undefined)[] = [],
): FinalStatus {
  const evidence = grounds[0]?.evidence ?? [];
  return { finding: withDoubts(toFinding(value, 'stated', evidence), doubts), grounds };
}

export function finalStatus(report: Report, all: readonly Claim[]): FinalStatus | undefined {
  const claims = preferring(all, (claim) => !isFrozen(claim));
  const frozenOnly = claims.every(isFrozen) ? 'Only a frozen section gives the margin.' : undefined;
  const involved = highest(standing(report, claims, 'present'), authorityOf);
  const doubtful = highest(standing(report, claims, 'doubtful'), authorityOf);
  const clear = claims.filter(
    ({ verdict, cues }) => verdict === 'absent' || (verdict === 'benign' && !has(cues, 'at')),
  );
  const [blanket] = highest(
    highest(clear.filter(isBlanket), ({ passage }) => passage.revision),
    (claim) => authorityOf(claim) + Number(isFinal(claim)),
  );
  const outranks = (claim: Claim): boolean =>
    !blanket ||
    claim.passage.revision > blanket.passage.revision ||
    authorityOf(claim) >= authorityOf(blanket);

  const [positive] = involved;
  if (positive) {
    const isContradicted =
      blanket &&
      blanket.passage.revision >= positive.passage.revision &&
      authorityOf(blanket) > 2 &&
      blanket.passage !== positive.passage &&
      !isSeparatePart(positive);
    const conflict = isContradicted
      ? disagreement(positive, 'a positive margin', blanket, 'clear margins')
      : undefined;
    const isOutvoted =
      new Set(clear.filter(isBlanket).map(({ passage }) => passage.section)).size > involved.length;
    if (!isContradicted || (outranks(positive) && !isOutvoted))
      return statusFrom('positive', involved, [conflict, frozenOnly]);
    return statusFrom('negative', [blanket], [conflict]);
  }
  const [doubt] = doubtful;
  if (doubt && outranks(doubt)) {
    return statusFrom('indeterminate', doubtful, [
      blanket && blanket.passage.revision >= doubt.passage.revision
        ? disagreement(doubt, 'a margin in doubt', blanket, 'clear margins')
        : undefined,
    ]);
  }
  const near = claims.filter(({ verdict }) => verdict === 'near');
  const grounds = blanket ? [blanket] : [...preferring(clear, isFinal), ...near];
  const residualDoubt =
    doubt && blanket && disagreement(blanket, 'clear margins', doubt, 'a margin in doubt');
  return grounds.length > 0
    ? statusFrom('negative', grounds, [residualDoubt, frozenOnly])
    : undefined;
}

/** Tumour in tissue sent apart does not contradict clear margins on the gland itself. */
function isSeparatePart({ cues }: Claim): boolean {
  const isExcised = cues.some(
    ({ kind }, index) => kind === 'excision' && cues[index - 1]?.kind === 'comma',
  );
  return isExcised || hasRole(cues, 'operation') || has(cues, 'final');
}
