import { PROSTATE_KEYS } from '../../../clinical/prostate-cases.ts';
import { wordsOf } from '../../../clinical/quotes.ts';
import { TOBACCO_KEYS } from '../../../clinical/smoking/keys.ts';
import type { FindingKey } from '../../../extract/findings.ts';
import type { Result } from '../item.ts';
import { quotedFindings, rangeText, valueText } from './values.ts';

/** Each has a second column, so that "more than 15" is not taken for 15. */
const RANGED: readonly FindingKey[] = [...TOBACCO_KEYS].filter((key) => key !== 'smokingStatus');
const CLINICAL = [
  ...PROSTATE_KEYS,
  'smokingStatus',
  ...RANGED.flatMap((key) => [key, `${key}Range`]),
];
const MORTALITY: readonly FindingKey[] = ['cancerDeath', 'causeCode', 'cancerMentions'];
const REMARKS = ['needsReview', 'reviewReasons', 'evidence', 'problem'];

export interface Contents {
  documents: boolean;
  certificates: boolean;
}

export function findingColumns({ documents, certificates }: Contents): string[] {
  return [
    ...(documents ? [...CLINICAL, 'derived'] : []),
    ...(certificates ? MORTALITY : []),
    ...REMARKS,
  ];
}

export function findingCells(result: Result): Record<string, string | undefined> {
  const { problem, skipped } = result.item;
  const cells: Record<string, string | undefined> = {
    problem: problem ?? (skipped && `Skipped. ${skipped}`),
  };
  if (!result.findings) return cells;
  const findings = quotedFindings(result);
  for (const [key, finding] of findings) {
    cells[key] = valueText(finding.value);
    cells[`${key}Range`] = rangeText(finding) || undefined;
  }
  const flagged = findings.filter(([, { needsReview }]) => needsReview);
  const derived = findings.filter(([, { basis }]) => basis === 'derived');
  cells.needsReview = String(flagged.length > 0);
  cells.reviewReasons = flagged
    .map(([key, { reviewReasons = [] }]) => `${key}: ${reviewReasons.join(' ')}`)
    .join(' | ');
  cells.derived = derived.map(([key]) => key).join(' ');
  cells.evidence = findings.map(([key, finding]) => `${key}: ${wordsOf(finding)}`).join(' | ');
  return cells;
}
