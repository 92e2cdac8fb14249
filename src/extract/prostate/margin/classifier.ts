// The second reader: the paper's SVM over candidate sentences.
import type { Classifier } from '../../../learn/classifier.ts';
import { toFinding, type Finding, type Span } from '../../finding.ts';
import type { MarginStatus } from '../findings.ts';
import type { MarginLabel } from '../margin-task.ts';
import type { Passage } from '../report/passage.ts';
import { quote } from '../report/quote.ts';
import type { FinalStatus } from './final-status.ts';

/** Nearer the boundary than this, the classifier's word raises no doubt. */
const SURE = 0.5;

export function wordsOf(text: string, spans: readonly Span[]): string {
  return spans.map(({ start, end }) => text.slice(start, end)).join(': ');
}

/** The paper's method: any positive sentence decides, else any negative one. */
export function classifySentences(
  text: string,
  sentences: readonly Passage[],
  classifier: Classifier<MarginLabel>,
  leastMargin = 0,
): Finding<MarginStatus> | undefined {
  let negative: Finding<MarginStatus> | undefined;
  for (const sentence of sentences) {
    const evidence = [quote(text, sentence)];
    const { label, margin } = classifier.classify(wordsOf(text, evidence));
    if (label === 'not-applicable' || margin < leastMargin) continue;
    if (label === 'positive') return toFinding(label, 'stated', evidence);
    negative ??= toFinding(label, 'stated', evidence);
  }
  return negative;
}

/** What the classifier is sure of in the sentences that the rules could not read. */
export function classifyUnread(
  text: string,
  unread: readonly Passage[],
  classifier: Classifier<MarginLabel>,
): Finding<MarginStatus> | undefined {
  return unread.length > 0 ? classifySentences(text, unread, classifier, SURE) : undefined;
}

export function classifierDoubt(
  text: string,
  { finding }: FinalStatus,
  unread: readonly Passage[],
  classifier: Classifier<MarginLabel>,
): string | undefined {
  if (finding.value === 'indeterminate') return undefined;
  const { label, margin } = classifier.classify(wordsOf(text, finding.evidence));
  if (label !== finding.value && label !== 'not-applicable' && margin >= SURE) {
    return `The rules read the margin as ${finding.value}, but the classifier reads it as ${label}.`;
  }
  const isMissed =
    finding.value === 'negative' && classifyUnread(text, unread, classifier)?.value === 'positive';
  return isMissed
    ? 'The classifier finds a positive margin in a sentence that the rules could not read.'
    : undefined;
}
