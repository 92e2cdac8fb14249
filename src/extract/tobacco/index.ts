import type { Classifier } from '../../learn/classifier.ts';
import { findAnchors, type Anchors } from '../anchors.ts';
import type { SourceText } from '../findings.ts';
import type { TobaccoFindings } from './findings.ts';
import { readFacts } from './read/passages.ts';
import { markAdvice } from './resolve/advice.ts';
import { keepPlausible } from './resolve/plausible.ts';
import { resolveQuantities } from './resolve/quantities.ts';
import { resolveStatus } from './resolve/status.ts';
import { timelineOf } from './resolve/timeline.ts';
import { withSecondOpinion } from './second-opinion.ts';
import type { SmokingLabel } from './status-task.ts';

export const TOBACCO_VERSION = 5;

/** What one note says of the patient's own smoking. */
export function extractTobacco(
  source: SourceText,
  classifier?: Classifier<SmokingLabel>,
  anchors: Anchors = findAnchors(source.text),
): TobaccoFindings {
  if (anchors.tobacco.length === 0) return {};
  const { text, date: today } = source;
  const facts = markAdvice(keepPlausible(readFacts(text, anchors.tobacco, today), today), text);
  if (facts.length === 0) return {};
  const ruled = resolveStatus(facts, today);
  const smokingStatus = classifier ? withSecondOpinion(ruled, facts, text, classifier) : ruled;
  if (!smokingStatus) return {};
  if (smokingStatus.value === 'never' || facts.every(({ kind }) => kind === 'status'))
    return { smokingStatus };
  return resolveQuantities(facts, smokingStatus, timelineOf(text, today));
}
