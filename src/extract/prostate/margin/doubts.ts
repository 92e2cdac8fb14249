// Signs that the rules may have misread a margin.
import type { Finding } from '../../finding.ts';
import { givesBothAnswers } from '../claims/both-answers.ts';
import type { Claim } from '../claims/index.ts';
import type { MarginStatus } from '../findings.ts';
import { Word } from '../report/kinds.ts';
import { refersToPart, type FinalStatus } from './final-status.ts';

/** What is left of "negative for carcinoma" or "free of tumour" when a scan spoils the first word. */
const FOR_TUMOUR = /\b(?:for|of)\s+(?:[a-z]+\s+){0,2}?(?:tumou?r|(?:adeno)?carcinoma|malignancy)/i;

function lostItsVerdict(text: string, { said, passage: { start, end } }: Claim): boolean {
  if (said.words & (Word.anyVerdict | Word.anyPlacing)) return false;
  return FOR_TUMOUR.test(text.slice(start, end));
}

/** "Overlying" is a word for the rest too, but leaves no margin out. */
function isOfTheRest(text: string, { said }: Claim): boolean {
  if (!(said.words & Word.rest)) return false;
  return said.cues.some(
    ({ words, start }) => words & Word.rest && !/^ov/i.test(text.slice(start, start + 2)),
  );
}

export function wordingDoubt(
  text: string,
  { finding, grounds }: FinalStatus,
  claims: readonly Claim[],
): string | undefined {
  if (finding.value === 'positive') {
    if (grounds.every((claim) => lostItsVerdict(text, claim)))
      return 'The word that says whether the margin is free of tumour cannot be read.';
    const refersOn = grounds.every((claim) => refersToPart(text, claim));
    return refersOn ? 'The report refers to another part for the final margin.' : undefined;
  }
  if (grounds.some(({ passage }) => givesBothAnswers(text, passage)))
    return 'The margin line gives both answers.';
  return claims.every((claim) => isOfTheRest(text, claim))
    ? 'The report calls the other margins clear, and the first could not be read.'
    : undefined;
}

export function residualDoubt(
  { finding, grounds }: FinalStatus,
  residual: Finding<MarginStatus>,
): string | undefined {
  if (residual.value === finding.value || residual.value === 'indeterminate') return undefined;
  const position = residual.evidence[0]?.start ?? 0;
  const isAmendedSince = grounds.some(
    ({ passage }) => passage.revision > 0 && passage.start > position,
  );
  if (isAmendedSince) return undefined;
  return `The margin reads as ${finding.value}, but the residual tumour status implies ${residual.value}.`;
}
