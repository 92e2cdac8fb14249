import type { Classifier } from '../../../learn/classifier.ts';
import { toFinding } from '../../finding.ts';
import type { ProstateFindings } from '../findings.ts';
import type { MarginLabel } from '../margin-task.ts';
import type { Claim } from '../report/claims.ts';
import { has, hasRole } from '../report/cues.ts';
import { isAboutAnotherTime, quote, type Passage, type Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { classifierDoubt, classifyUnread } from './classifier.ts';
import { finalStatus, type FinalStatus } from './final-status.ts';
import { asksForDetail, claimsOfMargin, findCandidates } from './mentions.ts';
import { readResidual } from './residual.ts';
import { sitesOf } from './sites.ts';

function readSites(
  report: Report,
  { finding, grounds }: FinalStatus,
): ProstateFindings['marginSites'] {
  if (finding.value !== 'positive') return undefined;
  const sites = grounds.flatMap((claim) => sitesOf(report, claim));
  const names = [...new Set(sites.map(({ name }) => name))];
  if (names.length === 0) return undefined;
  const passages = [...new Set(sites.map(({ passage }) => passage))];
  const evidence = passages.map((passage) => quote(report.text, passage, passage.cues[0]?.start));
  return withDoubts(toFinding(names, 'stated', evidence), finding.reviewReasons ?? []);
}

/** Margins that are free of the bladder's cancer speak for the prostate only if it has none of its own. */
function ownClaims(claims: readonly Claim[]): readonly Claim[] {
  const own = claims.filter(({ passage }) => !passage.isOtherOrgan);
  return own.length > 0 ? own : claims.filter(({ verdict }) => verdict === 'absent');
}

export function readMargin(report: Report, classifier?: Classifier<MarginLabel>): ProstateFindings {
  const { text } = report;
  const claims: Claim[] = [];
  const unread: Passage[] = [];
  for (const passage of findCandidates(report)) {
    const read = claimsOfMargin(report, passage);
    claims.push(...read);
    const isSentence =
      hasRole(passage.cues, 'noun') && has(passage.cues, 'tumour') && !asksForDetail(passage);
    if (
      read.length === 0 &&
      isSentence &&
      !passage.isOtherOrgan &&
      !isAboutAnotherTime(passage.cues, passage.end)
    )
      unread.push(passage);
  }
  const status = finalStatus(report, ownClaims(claims));
  const residual = readResidual(report);
  if (!status) {
    const guess = classifier && !residual ? classifyUnread(text, unread, classifier) : undefined;
    return {
      margin: guess ? withDoubts(guess, ['Only the classifier could read the margin.']) : residual,
    };
  }
  const { value } = status.finding;
  const isAmended = status.grounds.some(
    ({ passage }) => passage.revision > 0 && passage.start > (residual?.evidence[0]?.start ?? 0),
  );
  const isAtOdds =
    residual && residual.value !== value && residual.value !== 'indeterminate' && !isAmended;
  const finding = withDoubts(status.finding, [
    isAtOdds
      ? `The margin reads as ${value}, but the residual tumour status implies ${residual.value}.`
      : undefined,
    classifier && classifierDoubt(text, status, unread, classifier),
  ]);
  return { margin: finding, marginSites: readSites(report, { ...status, finding }) };
}
