// Weighs what a report says of one structure.
import { toFinding, type Finding } from '../../finding.ts';
import { givesBothAnswers } from '../claims/both-answers.ts';
import type { Claim } from '../claims/index.ts';
import type { Presence } from '../findings.ts';
import { Term } from '../report/kinds.ts';
import { withDoubt } from '../review.ts';
import { authorityOf, disagreement } from '../settle.ts';

/** A flat "no", as against one clear side, one confined nodule or a remark. */
function isFlatDenial({ said, passage }: Claim): boolean {
  return (
    !(said.terms & (Term.anyPlace | Term.confined | Term.fat)) && passage.section !== 'comment'
  );
}

/** The best claim of each sort about one structure, in the latest revision that has any. */
export interface Tally {
  readonly revision: number;
  present: Claim | undefined;
  absent: Claim | undefined;
  denial: Claim | undefined;
  isDoubted: boolean;
}

export function count(soFar: Tally | undefined, claim: Claim): Tally | undefined {
  const { verdict } = claim;
  const { revision } = claim.passage;
  if (verdict === 'unstated' || verdict === 'unsampled') return soFar;
  if (soFar && soFar.revision > revision) return soFar;
  const tally =
    soFar?.revision === revision
      ? soFar
      : { revision, present: undefined, absent: undefined, denial: undefined, isDoubted: false };
  if (verdict === 'absent' || verdict === 'benign') {
    tally.absent ??= claim;
    if (!tally.denial && isFlatDenial(claim)) tally.denial = claim;
  } else if (verdict === 'present') {
    if (!tally.present || authorityOf(claim) > authorityOf(tally.present)) tally.present = claim;
  } else if (verdict === 'doubtful') {
    tally.isDoubted = true;
  }
  return tally;
}

/** One involved side or nodule is enough, but a flat denial beside it is a conflict. */
export function settle(text: string, name: string, tally: Tally): Finding<Presence> | undefined {
  const { present, denial } = tally;
  const conflict = present && denial && disagreement(present, name, denial, 'its absence');
  if (present && (!denial || authorityOf(present) >= authorityOf(denial)))
    return withDoubt(toFinding<Presence>('present', 'stated', present.evidence), conflict);
  const shown = denial ?? tally.absent;
  if (!shown) return undefined;
  const absent = withDoubt(toFinding<Presence>('absent', 'stated', shown.evidence), conflict);
  if (givesBothAnswers(text, shown.passage))
    return withDoubt(absent, `The line on ${name} gives both answers.`);
  return tally.isDoubted ? withDoubt(absent, `The report is in doubt about ${name}.`) : absent;
}
