import type { Classifier } from '../../learn/classifier.ts';
import { sentenceFrom } from '../../text/sentences.ts';
import { flagForReview, toFinding } from '../finding.ts';
import type { Cue, Fact } from './facts.ts';
import type { StatusFinding } from './findings.ts';
import { HOTSPOT, type SmokingLabel } from './status-task.ts';

// The rules measure far better than the classifier, so it has a say only where they guess or are silent.

const GUESSES: ReadonlySet<Cue> = new Set(['likely', 'implied', 'ever', 'unread']);
/** Below this margin, the classifier is guessing too. */
const SURE = 0.5;
const MOST_SENTENCES = 10;

const ONLY_CLASSIFIER = 'No rule reads this wording; the status comes from the classifier.';
const DISAGREEMENT = 'The wording is indirect, and the classifier reads it differently.';

function isGuess(fact: Fact): boolean {
  return fact.kind === 'status' && GUESSES.has(fact.cue);
}

/** Only the sentences that the rules took to be about the patient. */
function sentencesOf(facts: readonly Fact[], note: string): string {
  const starts = new Set(facts.slice(0, MOST_SENTENCES).map(({ sentence }) => sentence));
  return [...starts].map((start) => note.slice(start, sentenceFrom(note, start)?.end)).join('\n\n');
}

/** The rules' status, flagged or supplied by the classifier. A plain statement is left as it is. */
export function withSecondOpinion(
  ruled: StatusFinding | undefined,
  facts: readonly Fact[],
  note: string,
  classifier: Classifier<SmokingLabel>,
): StatusFinding | undefined {
  const [first] = facts;
  if (!first || !facts.every(isGuess)) return ruled;
  const sentences = sentencesOf(facts, note);
  if (!HOTSPOT.test(sentences)) return ruled;
  const { label, margin } = classifier.classify(sentences);
  if (margin < SURE || label === ruled?.value) return ruled;
  if (!ruled) {
    if (label === 'unknown') return undefined;
    return flagForReview(toFinding(label, 'derived', [first.span]), ONLY_CLASSIFIER);
  }
  // "Has smoked" agrees with both "smokes" and "has quit".
  const hasSmoked = label !== 'never' && label !== 'unknown';
  const agrees = hasSmoked && (label === 'smoker' || ruled.value === 'smoker');
  return agrees ? ruled : flagForReview(ruled, DISAGREEMENT);
}
