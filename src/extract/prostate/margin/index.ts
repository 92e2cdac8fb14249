import type { Classifier } from '../../../learn/classifier.ts';
import { toFinding, type Finding } from '../../finding.ts';
import type { Claim } from '../claims/index.ts';
import type { MarginStatus, ProstateFindings } from '../findings.ts';
import type { MarginLabel } from '../margin-task.ts';
import { has } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';
import { withDoubts } from '../review.ts';
import { classifierDoubt, classifyUnread } from './classifier.ts';
import { residualDoubt, wordingDoubt } from './doubts.ts';
import { finalStatus, isFrozen } from './final-status.ts';
import { readImplied } from './implied.ts';
import { asksForDetail, claimsOfMargin, findCandidates } from './mentions.ts';
import { readResidual } from './residual.ts';
import { findSites } from './sites.ts';

function readSites(
  report: Report,
  margin: Finding<MarginStatus>,
  grounds: readonly Claim[],
): ProstateFindings['marginSites'] {
  const sites = margin.value === 'positive' ? findSites(report, grounds) : [];
  if (sites.length === 0) return undefined;
  const passages = [...new Set(sites.map(({ passage }) => passage))];
  const evidence = passages.map((passage) => quote(report.text, passage, passage.cues[0]?.start));
  const names = sites.map(({ name }) => name);
  return withDoubts(toFinding(names, 'stated', evidence), margin.reviewReasons ?? []);
}

/** Margins that are free of the bladder's cancer speak for the prostate only if it has none of its own. */
function ownClaims(claims: readonly Claim[]): readonly Claim[] {
  const own = claims.filter(({ passage }) => !passage.isOtherOrgan);
  return own.length > 0 ? own : claims.filter(({ verdict }) => verdict === 'absent');
}

/** A sentence on this tumour and a margin, as against a label, a tear or a look back. */
function deservesSecondReading(passage: Passage): boolean {
  const { cues, end, isOtherOrgan } = passage;
  if (isOtherOrgan || !has(cues, 'tumour') || has(cues, 'artefact') || has(cues, 'general'))
    return false;
  return !asksForDetail(passage) && !isAboutAnotherTime(passage, end);
}

/** The rules decide. The classifier raises doubts, and answers only where they cannot. */
export function readMargin(report: Report, classifier?: Classifier<MarginLabel>): ProstateFindings {
  const { text } = report;
  const claims: Claim[] = [];
  const unread: Passage[] = [];
  const candidates = findCandidates(report);
  for (const passage of candidates) {
    const read = claimsOfMargin(report, passage);
    claims.push(...read);
    if (read.length === 0 && deservesSecondReading(passage)) unread.push(passage);
  }
  const status = finalStatus(text, ownClaims(claims));
  const residual = readResidual(report);
  if (residual && status?.grounds.every(isFrozen)) return { margin: residual };
  if (!status) {
    const guess = classifier && classifyUnread(text, unread, classifier);
    return {
      margin:
        residual ??
        readImplied(report, candidates) ??
        (guess && withDoubts(guess, ['Only the classifier could read the margin.'])),
    };
  }
  const margin = withDoubts(status.finding, [
    wordingDoubt(text, status, claims),
    residualDoubt(status, residual),
    classifier && classifierDoubt(text, status, unread, classifier),
  ]);
  return { margin, marginSites: readSites(report, margin, status.grounds) };
}
