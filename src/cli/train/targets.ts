import { extractFindings } from '../../extract/index.ts';
import type { ModelFiles } from '../../extract/models.ts';
import { cancerDeathTask } from '../../extract/mortality/cancer-death-task.ts';
import { marginTask } from '../../extract/prostate/margin-task.ts';
import { smokingTask } from '../../extract/tobacco/status-task.ts';
import type { LearningTask } from '../../learn/classifier.ts';
import type { ScoredKey } from '../evaluate/keys.ts';
import type { LabelledDocument } from '../evaluate/labelled-file.ts';
import type { Expected } from '../evaluate/spellings.ts';
import type { TaskName } from './command.ts';
import { marginSentences } from './margin-sentences.ts';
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
  passagesOf?(document: LabelledDocument, label: string): string[];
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
    passagesOf: decidingSentences,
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
 * A positive report may go on "all other margins are free", so its label fits only some sentences:
 * the only one that it has, or those from which the rules drew the same answer.
 */
function decidingSentences(document: LabelledDocument, label: string): string[] {
  const { text } = document;
  let sentences = marginSentences(text);
  if (sentences.length > 1) {
    const { margin } = extractFindings({ text, kind: 'pathology' }, {});
    const evidence = margin?.value === label ? margin.evidence : [];
    sentences = sentences.filter((sentence) =>
      evidence.some(({ start, end }) => start < sentence.end && end > sentence.start),
    );
  }
  return sentences.map(({ start, end }) => text.slice(start, end));
}
