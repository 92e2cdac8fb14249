import type { ModelFiles } from '../../extract/models.ts';
import { cancerDeathTask } from '../../extract/mortality/cancer-death-task.ts';
import { marginTask } from '../../extract/prostate/margin-task.ts';
import { wordsOf } from '../../extract/prostate/margin/classifier.ts';
import { readMargin } from '../../extract/prostate/margin/index.ts';
import { findCandidates } from '../../extract/prostate/margin/mentions.ts';
import { quote } from '../../extract/prostate/report/quote.ts';
import { parseReport } from '../../extract/prostate/report/report.ts';
import { smokingTask } from '../../extract/tobacco/status-task.ts';
import type { LearningTask } from '../../learn/classifier.ts';
import type { ScoredKey } from '../labels/keys.ts';
import type { Expected } from '../labels/spellings.ts';
import type { TaskName } from './command.ts';
import { partIOf } from './twins.ts';

/** How a labelled document teaches one of the classifiers. */
export interface Target {
  readonly task: LearningTask<string>;
  /** The finding that the classifier helps to read. */
  readonly key: ScoredKey;
  readonly model: Exclude<keyof ModelFiles, 'neoplasmTerms'>;
  /** The class of a text that has this value, if it has one. */
  classOf(expected: Expected): string | undefined;
  /** The words that carry a document's class, where the classifier reads less than the whole. */
  readonly passageOf?: (text: string, label: string) => string | undefined;
  /** The part by which two texts count as twins, where that is less than the whole. */
  readonly coreOf?: (text: string) => string;
}

export const TARGETS: Readonly<Record<TaskName, Target>> = {
  margin: {
    task: marginTask,
    key: 'margin',
    model: 'margin',
    classOf: (status) =>
      status === 'positive' || status === 'negative' ? status : 'not-applicable',
    passageOf: decidingSentence,
  },
  smoking: {
    task: smokingTask,
    key: 'smokingStatus',
    model: 'smoking',
    classOf: (status) => String(status ?? 'unknown'),
  },
  'cancer-death': {
    task: cancerDeathTask,
    key: 'cancerDeath',
    model: 'cancerDeath',
    classOf: (isCancer) => (isCancer === null ? undefined : ['other', 'cancer'][Number(isCancer)]),
    coreOf: partIOf,
  },
};

/**
 * A positive report may go on "all other margins are free", so its label fits only some words: those
 * from which the rules drew the same answer, or else its only sentence about margins. A report with
 * no answer fits none, since it may be a bladder's whose margins are plainly stated.
 */
function decidingSentence(text: string, label: string): string | undefined {
  if (label === 'not-applicable') return undefined;
  const report = parseReport(text);
  const { margin } = readMargin(report);
  if (margin?.value === label) return wordsOf(text, margin.evidence);
  const [sentence, ...others] = findCandidates(report);
  return sentence && others.length === 0 ? wordsOf(text, [quote(text, sentence)]) : undefined;
}
