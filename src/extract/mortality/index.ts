import type { Classifier } from '../../learn/classifier.ts';
import { inOrder, type Span } from '../../text/span.ts';
import { flagForReview, toFinding, type Finding } from '../finding.ts';
import type { CancerDeathLabel } from './cancer-death-task.ts';
import { narrows } from './codes.ts';
import { isNeoplasm, type CodedNeoplasm } from './coding.ts';
import type { CancerMention, MortalityFindings } from './findings.ts';
import { shippedLexicon, type Lexicon } from './lexicon.ts';
import { readCertificate, type Reading } from './reading.ts';
import { selectUnderlyingCause } from './selection.ts';
import { doubtAbbreviation, doubtOtherDeath } from './wording-doubts.ts';

export const MORTALITY_VERSION = 5;

/** The SVM's support vectors lie at 1, so this is well inside its margin. */
const NEAR_BOUNDARY = 0.25;

/** The rules give the answer; the classifier is a second reader, whose dissent asks for review. */
export function extractMortality(
  { text }: { readonly text: string },
  classifier?: Classifier<CancerDeathLabel>,
  lexicon: Lexicon = shippedLexicon(),
): MortalityFindings {
  const reading = readCertificate(text, lexicon);
  const { primary, evidence, doubt } = selectUnderlyingCause(reading);
  if (evidence.length === 0) return readBlank(text);

  const isCancer = primary !== undefined;
  const wordingDoubt = primary
    ? doubtAbbreviation(primary.neoplasm, reading.partI)
    : doubtOtherDeath(reading);
  const doubts = [doubt ?? wordingDoubt, classifier && askClassifier(classifier, text, isCancer)];
  const cancerDeath = withDoubts(toFinding(isCancer, 'derived', toSpans(evidence)), doubts);
  const mentions = listMentions(reading, primary?.neoplasm);
  if (!primary) return { cancerDeath, ...mentions };

  const code = toFinding(primary.neoplasm.code, 'derived', toSpans([primary.neoplasm]));
  return { cancerDeath, causeCode: withDoubts(code, [...doubts, primary.doubt]), ...mentions };
}

/** A form with nothing filled in is not evidence against cancer. With no text there is nothing to cite. */
function readBlank(text: string): MortalityFindings {
  if (text.length === 0) return {};
  const finding = toFinding(false, 'derived', [{ start: 0, end: text.length }]);
  return { cancerDeath: flagForReview(finding, 'The certificate gives no cause of death.') };
}

function askClassifier(
  classifier: Classifier<CancerDeathLabel>,
  text: string,
  isCancer: boolean,
): string | undefined {
  const { label, margin } = classifier.classify(text);
  if ((label === 'cancer') !== isCancer) return 'The rules and the classifier disagree.';
  return margin < NEAR_BOUNDARY ? 'The classifier is unsure.' : undefined;
}

function withDoubts<Value>(
  finding: Finding<Value>,
  doubts: readonly (string | undefined)[],
): Finding<Value> {
  return doubts.filter((doubt) => doubt !== undefined).reduce(flagForReview, finding);
}

/** Leaves out the cause itself, its metastases and vaguer words for it. */
function listMentions(
  { partI, partII }: Reading,
  cause: CodedNeoplasm | undefined,
): Pick<MortalityFindings, 'cancerMentions'> {
  const all = partI.neoplasms.concat(partII.neoplasms).filter(isNeoplasm);
  if (all.every(({ code }) => code === cause?.code)) return {};
  const codes = [...new Set([...all, ...(cause ? [cause] : [])].map(({ code }) => code))];
  const seen = new Set([cause?.code]);
  const isNew = ({ code, siteCode, behaviour }: CodedNeoplasm): boolean => {
    const asCancer = behaviour === 'unknown' ? siteCode : code;
    const isCovered = codes.some(
      (other) => narrows(other, asCancer) || (other === asCancer && other !== code),
    );
    if (isCovered || seen.has(code)) return false;
    seen.add(code);
    return true;
  };
  const others = all.filter(isNew);
  if (others.length === 0) return {};
  const mentions = others.map((one): CancerMention => ({
    code: one.code,
    part: partI.neoplasms.includes(one) ? 'I' : 'II',
  }));
  return { cancerMentions: toFinding(mentions, 'derived', toSpans(others)) };
}

/** Of spans that start together, the last is kept. */
function toSpans(spans: readonly Span[]): Span[] {
  const ordered = inOrder(spans.map(({ start, end }) => ({ start, end })));
  return ordered.filter(({ start }, index) => start !== ordered[index + 1]?.start);
}
