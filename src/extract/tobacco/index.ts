import type { Classifier } from '../../learn/classifier.ts';
import type { SourceText } from '../findings.ts';
import type { Fact } from './facts.ts';
import type { TobaccoFindings } from './findings.ts';
import { markAdvice } from './resolve/advice.ts';
import { keepPlausible } from './resolve/plausible.ts';
import { resolveQuantities } from './resolve/quantities.ts';
import { resolveStatus } from './resolve/status.ts';
import { timelineOf } from './resolve/timeline.ts';
import { withSecondOpinion } from './second-opinion.ts';
import type { SmokingLabel } from './status-task.ts';

export const TOBACCO_VERSION = 7;

/** What the facts of one note say of the patient's own smoking. */
export function resolveTobacco(
  { text, date: today }: SourceText,
  read: readonly Fact[],
  classifier?: Classifier<SmokingLabel>,
): TobaccoFindings {
  if (read.length === 0) return {};
  const facts = markAdvice(keepPlausible(read, today), text);
  if (facts.length === 0) return {};
  const ruled = resolveStatus(facts, today);
  const smokingStatus = classifier ? withSecondOpinion(ruled, facts, text, classifier) : ruled;
  if (!smokingStatus) return {};
  if (smokingStatus.value === 'never' || facts.every(({ kind }) => kind === 'status'))
    return { smokingStatus };
  return resolveQuantities(facts, smokingStatus, timelineOf(text, today));
}
