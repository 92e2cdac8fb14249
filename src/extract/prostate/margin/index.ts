import type { Classifier } from '../../../learn/classifier.ts';
import type { Finding } from '../../finding.ts';
import type { Claim } from '../claims/index.ts';
import type { MarginStatus, ProstateFindings } from '../findings.ts';
import type { MarginLabel } from '../margin-task.ts';
import { Hint, Term } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';
import { withDoubt } from '../review.ts';
import { classifierDoubt, classifyUnread } from './classifier.ts';
import { residualDoubt, wordingDoubt } from './doubts.ts';
import { finalStatus, isFrozen } from './final-status.ts';
import { readImplied } from './implied.ts';
import { addMarginClaims, asksForDetail, findCandidates } from './mentions.ts';
import { readResidual } from './residual.ts';
import { readSites } from './sites.ts';

export interface Margin {
  readonly margin: Finding<MarginStatus> | undefined;
  readonly marginSites: ProstateFindings['marginSites'];
}

/** Margins that are free of the bladder's cancer speak for the prostate only if it has none of its own. */
function ownClaims(claims: readonly Claim[]): readonly Claim[] {
  const own = claims.filter(({ passage }) => !passage.isOtherOrgan);
  return own.length > 0 ? own : claims.filter(({ verdict }) => verdict === 'absent');
}

/** A sentence on this tumour and a margin, as against a label, a tear or a look back. */
function deservesSecondReading(passage: Passage): boolean {
  const { terms, hints, end, isOtherOrgan } = passage;
  if (isOtherOrgan || !(terms & Term.tumour) || hints & (Hint.artefact | Hint.general))
    return false;
  return !asksForDetail(passage) && !isAboutAnotherTime(passage, end);
}

/** The rules decide. The classifier raises doubts, and answers only where they cannot. */
export function readMargin(report: Report, classifier?: Classifier<MarginLabel>): Margin {
  const { text } = report;
  const claims: Claim[] = [];
  const unread: Passage[] = [];
  const candidates = findCandidates(report);
  for (const passage of candidates) {
    const { length } = claims;
    addMarginClaims(claims, report, passage);
    if (claims.length === length && deservesSecondReading(passage)) unread.push(passage);
  }
  const status = finalStatus(text, report.hasOtherOrgan ? ownClaims(claims) : claims);
  const residual = readResidual(report);
  if (residual && status?.grounds.every(isFrozen))
    return { margin: residual, marginSites: undefined };
  if (!status) {
    const read = residual ?? readImplied(report, candidates);
    const guess = read ? undefined : classifier && classifyUnread(text, unread, classifier);
    const margin = guess ? withDoubt(guess, 'Only the classifier could read the margin.') : read;
    return { margin, marginSites: undefined };
  }
  let margin = withDoubt(status.finding, wordingDoubt(text, status, claims));
  if (residual) margin = withDoubt(margin, residualDoubt(status, residual));
  if (classifier) margin = withDoubt(margin, classifierDoubt(text, status, unread, classifier));
  const isPositive = margin.value === 'positive';
  return {
    margin,
    marginSites: isPositive ? readSites(report, margin, status.grounds) : undefined,
  };
}
