import { toFinding, type Finding } from '../../extract/finding.ts';
import type { SourceText } from '../../extract/findings.ts';
import { extractFindings } from '../../extract/index.ts';
import type { Models } from '../../extract/models.ts';
import { classifySentences } from '../../extract/prostate/margin/classifier.ts';
import { findCandidates } from '../../extract/prostate/margin/mentions.ts';
import { parseReport } from '../../extract/prostate/report/report.ts';
import { smokingTask } from '../../extract/tobacco/status-task.ts';
import type { ScoredKey } from '../labels/keys.ts';
import { TARGETS } from '../train/targets.ts';
import type { ReaderName } from './command.ts';

type Answers = Partial<Record<ScoredKey, Finding<unknown>>>;

/** One way of reading a document, and the keys on which it has a say. */
export interface Reader {
  answers(key: ScoredKey): boolean;
  read(source: SourceText): Answers;
}

export function createReader(name: ReaderName, models: Models): Reader {
  if (name === 'classifier') {
    return {
      answers: (key) => Object.values(TARGETS).some((one) => one.key === key && models[one.model]),
      read: (source) => classify(source, models),
    };
  }
  const used = name === 'rules' ? { neoplasmTerms: models.neoplasmTerms } : models;
  return { answers: () => true, read: (source) => extractFindings(source, used) };
}

function classify({ text, kind }: SourceText, models: Models): Answers {
  const wholeText = [{ start: 0, end: text.length }];
  if (kind === 'death-certificate') {
    const isCancer = models.cancerDeath?.classify(text).label === 'cancer';
    return { cancerDeath: toFinding(isCancer, 'derived', wholeText) };
  }
  // As in the tobacco study, a note that never mentions smoking is not classified.
  const isMentioned = smokingTask.features(text).length > 0;
  const status = isMentioned && models.smoking ? models.smoking.classify(text).label : 'unknown';
  const sentences = findCandidates(parseReport(text));
  return {
    smokingStatus: status === 'unknown' ? undefined : toFinding(status, 'derived', wholeText),
    margin: models.margin && classifySentences(text, sentences, models.margin),
  };
}
