// A positive margin that a report describes without ever giving the status.
import { holdsAt } from '../../../text/patterns.ts';
import { toFinding, type Finding } from '../../finding.ts';
import type { MarginStatus } from '../findings.ts';
import { cueAt, NO_CUE } from '../report/cues.ts';
import { Term, Word, type Kinds } from '../report/kinds.ts';
import { answerOf, awaitsAnswer, type Passage } from '../report/passage.ts';
import { quote } from '../report/quote.ts';
import type { Report } from '../report/report.ts';

const LENGTH = /\s{0,8}(?:0?\.[1-9]|[1-9])[\d.]{0,4} ?[cm]m/iy;

function listsSites({ terms, words }: Kinds): boolean {
  return (terms & Term.anySite) !== 0 && !(words & (Word.anyVerdict | Word.colon));
}

/** "Site of positive margin: apex", "Length of positive margin: 3 mm", "Present at the apical margin". */
function describesInvolvement({ text, passages }: Report, passage: Passage): boolean {
  const { cues, first, label, index } = passage;
  if (!label) {
    const isPlaced = first.words & Word.present && cueAt(cues, 1).words & Word.anyPlacing;
    return isPlaced !== 0 && quote(text, passage).start === first.start;
  }
  const { terms, words, colon } = label;
  if (!(words & Word.involved && terms & Term.margin) || words & Word.benign) return false;
  if (!awaitsAnswer(passage)) return listsSites(answerOf(passage));
  return holdsAt(LENGTH, text, colon.end) || listsSites(passages[index + 1] ?? NO_CUE);
}

export function readImplied(
  report: Report,
  candidates: readonly Passage[],
): Finding<MarginStatus> | undefined {
  const passage = candidates.find((one) => !one.isOtherOrgan && describesInvolvement(report, one));
  return passage && toFinding('positive', 'derived', [quote(report.text, passage)]);
}
