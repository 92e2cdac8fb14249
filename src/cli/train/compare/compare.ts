import { findConcepts } from '../../../extract/mortality/concepts.ts';
import type { Lexicon } from '../../../extract/mortality/lexicon.ts';
import type { Example } from '../../../learn/classifier.ts';
import { f1Of, FACTORS, spreadBy } from '../../../learn/study/factors.ts';
import { RUN_COUNT, runStudy, scoreDecisions, type Run } from '../../../learn/study/study.ts';
import { showProgress } from '../progress.ts';
import { partIOf, wordingOf } from '../twins.ts';
import { hasCancerKeyword } from './keywords.ts';
import type { Comparison } from './report.ts';

const BASELINES: Readonly<Record<string, (text: string) => boolean>> = {
  'keywords anywhere': hasCancerKeyword,
  'keywords in Part I': (text) => hasCancerKeyword(partIOf(text)),
};

export function compareClassifiers(
  certificates: readonly Example<string>[],
  folds: number,
  lexicon: Lexicon | undefined,
): Comparison {
  const texts = certificates.map(({ text, label }) => ({
    text,
    concepts: findConcepts(text, lexicon),
    positive: label === 'cancer',
    group: wordingOf(partIOf(text)),
  }));
  const runs: Run[] = [];
  for (const run of runStudy(texts, folds)) {
    runs.push(run);
    showProgress('Run', runs.length, RUN_COUNT);
  }
  return {
    certificates: texts.length,
    cancerDeaths: texts.filter(({ positive }) => positive).length,
    folds,
    runs: runs.toSorted((first, second) => f1Of(second) - f1Of(first)),
    baselines: Object.entries(BASELINES).map(([name, decide]) => ({
      name,
      ...scoreDecisions(texts.map(({ text, positive }) => [positive, decide(text)])),
    })),
    factors: FACTORS.map((factor) => spreadBy(factor, runs)),
  };
}
