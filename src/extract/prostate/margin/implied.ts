// A positive margin that a report describes without ever giving the status.
import { toFinding, type Finding } from '../../finding.ts';
import type { MarginStatus } from '../findings.ts';
import { has, hasRole, holdsAt, type Cue } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import { answerOf } from '../report/statements.ts';
import { isSite } from './sites.ts';

const LENGTH = /\s{0,8}(?:0?\.[1-9]|[1-9])[\d.]{0,4} ?[cm]m/iy;

function listsSites(cues: readonly Cue[]): boolean {
  return cues.some(isSite) && !hasRole(cues, 'verdict') && !has(cues, 'colon');
}

/** "Site of positive margin: apex", "Length of positive margin: 3 mm", "Present at the apical margin". */
function describesInvolvement({ text, passages }: Report, passage: Passage): boolean {
  const { cues, label, index } = passage;
  if (!label) {
    const opensLine = cues[0]?.kind === 'present' && quote(text, passage).start === cues[0].start;
    return opensLine && cues[1]?.kind === 'at';
  }
  if (!has(label, 'involved') || !has(label, 'margin') || has(label, 'benign')) return false;
  const answer = answerOf(passage);
  if (answer.length > 0) return listsSites(answer);
  return (
    holdsAt(LENGTH, text, cues[label.length]?.end ?? 0) ||
    listsSites(passages[index + 1]?.cues ?? [])
  );
}

export function readImplied(
  report: Report,
  candidates: readonly Passage[],
): Finding<MarginStatus> | undefined {
  const passage = candidates.find((one) => !one.isOtherOrgan && describesInvolvement(report, one));
  return passage && toFinding('positive', 'derived', [quote(report.text, passage)]);
}
