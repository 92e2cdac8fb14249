import type { LearningTask } from '../../learn/classifier.ts';
import { allMatches } from '../../text/patterns.ts';
import { sentenceFrom, sentenceStart } from '../../text/sentences.ts';

const SMOKING_LABELS = ['current', 'former', 'never', 'smoker', 'unknown'] as const;
export type SmokingLabel = (typeof SMOKING_LABELS)[number];

// The four stems and the window that did best in the tobacco registry study.
export const HOTSPOT = /smok|cig|tobac|nicoti/i;
const HOTSPOTS = new RegExp(HOTSPOT, 'gi');
const WINDOW_WORDS = 5;

function hotspotSentences(text: string): string[] {
  const sentences: string[] = [];
  let end = 0;
  for (const { index } of allMatches(HOTSPOTS, text)) {
    const span = index < end ? undefined : sentenceFrom(text, sentenceStart(text, index, end));
    if (!span) continue;
    sentences.push(text.slice(span.start, span.end));
    end = span.end;
  }
  return sentences;
}

function windowTerms(sentence: string): string[] {
  const words = sentence.toLowerCase().match(/[a-z]+/g) ?? [];
  const terms: string[] = [];
  words.forEach((word, index) => {
    if (!HOTSPOT.test(word)) return;
    const window = words.slice(Math.max(0, index - WINDOW_WORDS), index + WINDOW_WORDS + 1);
    terms.push(...window, ...window.slice(1).map((next, at) => `${window[at]} ${next}`));
  });
  return terms;
}

/** The smoking status that a note gives, from the words and word pairs around its hotspots. */
export const smokingTask: LearningTask<SmokingLabel> = {
  name: 'smoking',
  labels: SMOKING_LABELS,
  featureVersion: 1,
  features: (text) => hotspotSentences(text).flatMap(windowTerms),
  trainer: 'pegasos',
  balanceClasses: true,
};
