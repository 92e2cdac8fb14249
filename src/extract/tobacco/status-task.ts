import type { LearningTask } from '../../learn/classifier.ts';

const SMOKING_LABELS = ['current', 'former', 'never', 'smoker', 'unknown'] as const;
export type SmokingLabel = (typeof SMOKING_LABELS)[number];

const HOTSPOT = /smok|cig|tobac|nicoti/;
const WINDOW_WORDS = 5;

/** The words and word pairs within five words of a hotspot, inside its sentence. */
function hotspotTerms(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[.\n]\s/)
    .flatMap((sentence) => {
      const words = sentence.match(/[a-z]+/g) ?? [];
      return words.flatMap((word, index) => {
        if (!HOTSPOT.test(word)) return [];
        const window = words.slice(Math.max(0, index - WINDOW_WORDS), index + WINDOW_WORDS + 1);
        return [...window, ...window.slice(1).map((next, at) => `${window[at]} ${next}`)];
      });
    });
}

/** The smoking status that a note gives, in five classes. */
export const smokingTask: LearningTask<SmokingLabel> = {
  name: 'smoking',
  labels: SMOKING_LABELS,
  featureVersion: 1,
  features: hotspotTerms,
  trainer: 'pegasos',
  balanceClasses: true,
};
