import { toFinding, type Finding, type Span } from '../../extract/finding.ts';
import type { SourceText } from '../../extract/findings.ts';
import { extractFindings } from '../../extract/index.ts';
import type { Models } from '../../extract/models.ts';
import { marginSentences } from '../train/margin-sentences.ts';
import type { ReaderName } from './command.ts';
import type { ScoredKey } from './keys.ts';

type Answers = Partial<Record<ScoredKey, Finding<unknown>>>;

/** One way of reading a document, and the keys on which it has a say. */
export interface Reader {
  answers(key: ScoredKey): boolean;
  read(source: SourceText): Answers;
}

const CLASSIFIED_KEYS: readonly ScoredKey[] = ['margin', 'smokingStatus', 'cancerDeath'];

export function createReader(name: ReaderName, models: Models): Reader {
  if (name === 'classifier') {
    return {
      answers: (key) => CLASSIFIED_KEYS.includes(key),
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
  const status = models.smoking?.classify(text).label ?? 'unknown';
  return {
    smokingStatus: status === 'unknown' ? undefined : toFinding(status, 'derived', wholeText),
    margin: classifyMargin(text, models),
  };
}

/** The prostate study's rule: any positive sentence decides, and failing that any negative one. */
function classifyMargin(text: string, { margin }: Models): Finding<string> | undefined {
  const sentences = marginSentences(text);
  const readAs = (status: string): Span[] =>
    sentences.filter(({ start, end }) => margin?.classify(text.slice(start, end)).label === status);
  return ['positive', 'negative']
    .map((status) => toFinding(status, 'derived', readAs(status)))
    .find(({ evidence }) => evidence.length > 0);
}
