import type { Classifier } from '../../learn/classifier.ts';
import { flagForReview, toFinding } from '../finding.ts';
import type { CancerDeathLabel } from './cancer-death-task.ts';
import { parseCertificate } from './certificate.ts';
import { findConcepts } from './concepts.ts';
import type { MortalityFindings } from './findings.ts';
import type { Lexicon } from './lexicon.ts';

export const MORTALITY_VERSION = 1;

export function extractMortality(
  { text }: { readonly text: string },
  classifier?: Classifier<CancerDeathLabel>,
  lexicon?: Lexicon,
): MortalityFindings {
  const { partI } = parseCertificate(text);
  if (partI.length === 0) return {};
  const end = partI.at(-1)?.end ?? 0;
  const neoplasms = findConcepts(text.slice(0, end), lexicon);
  const evidence = neoplasms.map(({ start, end }) => ({ start, end }));
  const isCancer = evidence.length > 0;
  const finding = toFinding(isCancer, 'derived', isCancer ? evidence : partI);
  const disagrees = classifier && (classifier.classify(text).label === 'cancer') !== isCancer;
  const cancerDeath = disagrees ? flagForReview(finding, 'The classifier disagrees.') : finding;
  if (!isCancer) return { cancerDeath };
  return { cancerDeath, causeCode: toFinding('C80.9', 'derived', evidence) };
}
