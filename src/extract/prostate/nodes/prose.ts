// What a sentence says of lymph nodes: whether they hold tumour, and how many there are.
import { claimsAt, type Claim } from '../claims/index.ts';
import { cuesOf, seek, type Cue } from '../report/cues.ts';
import { Hint, Term, toKinds, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import { quote, wordsIn } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { countOfNodes, tallyOfLabels, tallyOfRatios, tallyOfWords, type Tally } from './counts.ts';
import type { NodeStatement, NodeStatus } from './node-statement.ts';
import { countBySide } from './sides.ts';

interface Reading extends Tally {
  readonly status: NodeStatus | undefined;
}

const NODE = toKinds({ terms: Term.node });
const SIDE = toKinds({ terms: Term.side });
const PLAINLY_POSITIVE = Word.involved | Word.present | Word.anyPlacing | Word.with;
/** A lymphoma in the nodes leaves them N0. */
const ANOTHER_DISEASE = /lymphoma|leuka?emia|granuloma|amyloid/i;
/** A gross description whose heading is lost counts the same nodes again. */
const SEEN_BY_EYE =
  /\b(?:possible|candidate|probable) (?:[a-z]{1,20} ){0,2}nodes?\b|nodes? (?:is|are) (?:identified|found)\D{0,40}[\d.]{1,4} ?(?:x|to|[ce]m)\b/i;
/** With no result, these too are of the gross description. */
const HANDLED =
  /\b(?:possible|potential|candidates?|labell?ed|ranging|measur|reveals?|palpat|sections:)/i;
/** "One of the nodes was cut again" counts none. */
const ONE_OF_THE = /\bone of the /i;
const OTHER_RATIOS = /\b(?:page|grade|score|dated?|signed|blocks?|slides?)\b\D{0,8}\d{1,2} ?\//i;
const PLAIN_WORDS =
  '(?:(?!positive|involved|metasta|tumo|carcinoma|malig|evidence)[a-z]{1,20} ){0,3}';
const OBTAINED =
  'submitted|received|identified|present|found|examined|sampled|removed|seen|performed|sent|included';
const NO_NODES = `\\bno ${PLAIN_WORDS}(?:nodes?|nodal tissue|lymphadenectomy|dissection)(?: (?:are|were|was|is))?`;
const NONE_SAMPLED = new RegExp(
  String.raw`${NO_NODES}(?: (?:${OBTAINED})\b(?! (?:with|contain|show|to))|\W{0,3}$)|nodes?:\s{0,8}(?:none\W{0,3}$|not applicable)`,
  'i',
);

function statusOf({ verdict, said, passage }: Claim): NodeStatus | undefined {
  if (verdict === 'present') return 'positive';
  if (verdict === 'benign') return 'negative';
  if (verdict !== 'absent') return verdict === 'unsampled' ? verdict : undefined;
  // "Lymph nodes: no" does not say whether any were examined.
  const isOfTumour =
    (said.terms | passage.terms) & Term.anyNoun || (said.words | passage.words) & Word.anyResult;
  return isOfTumour ? 'negative' : undefined;
}

export function tallyOfLine(text: string, passage: Passage): Tally | undefined {
  const line = wordsIn(text, passage);
  const tally =
    tallyOfRatios(line) ??
    (passage.words & Word.anyVerdict ? tallyOfWords(line) : undefined) ??
    (passage.words & Word.count ? tallyOfLabels(line) : undefined);
  return tally && !OTHER_RATIOS.test(line) ? tally : undefined;
}

/** "Lymph nodes" with "tumour" somewhere near is too little for N1. */
function isPlainlyPositive(text: string, { said, passage }: Claim): boolean {
  if (said.terms & (Term.gleason | Term.prostatectomy) || said.hints & Hint.plus) return false;
  if (said.terms & Term.metastasis || said.words & PLAINLY_POSITIVE) return true;
  if (passage.words & Word.except) return true;
  return /carcinoma/i.test(text.slice(passage.start, passage.end));
}

function toReading(
  status: NodeStatus | undefined,
  positive: number | undefined,
  examined: number | undefined,
): Reading {
  return { status, positive, examined };
}

function namesEachSide({ terms, cues }: Passage, line: string): boolean {
  return ((terms & Term.side) !== 0 && cuesOf(cues, SIDE).length > 1) || / side\b/i.test(line);
}

function readingOf({ positive, examined }: Tally): Reading {
  return toReading(positive ? 'positive' : 'negative', positive, examined);
}

/** `count` stands beside the word "nodes". */
function interpret(
  text: string,
  passage: Passage,
  claim: Claim | undefined,
  count: number | undefined,
): Reading | undefined {
  const { terms, words } = passage;
  const line = wordsIn(text, passage);
  if (!(terms & Term.anyCancer) && words & Word.present && SEEN_BY_EYE.test(line)) return undefined;
  const mayBeUnsampled = words & (Word.negation | Word.unstated);
  if (mayBeUnsampled && NONE_SAMPLED.test(line))
    return toReading('unsampled', undefined, undefined);
  if (!(terms & Term.metastasis) && ANOTHER_DISEASE.test(line))
    return words & Word.clear ? toReading('negative', 0, count) : undefined;

  // A count on the line below speaks for itself: "0 of 11 positive".
  const isAnsweredBelow = claim && claim.passage !== passage && count === undefined;
  if (isAnsweredBelow && tallyOfLine(text, claim.passage)) return undefined;
  const stated = claim && statusOf(claim);
  const ratio = tallyOfRatios(line);
  const labelled = !ratio && words & Word.count ? tallyOfLabels(line) : undefined;
  if (labelled) return readingOf(labelled);
  const tally = ratio ?? tallyOfWords(line);
  const isBySide = !tally && stated !== 'positive' && namesEachSide(passage, line);
  const all =
    (isBySide ? countBySide(line) : undefined) ?? (ONE_OF_THE.test(line) ? undefined : count);
  // OCR turns "0/10" into "4/10" sooner than it invents "no metastasis".
  const isDenied = ratio || !tally?.positive || !(words & Word.anyJoiner && / of \w/i.test(line));
  if (stated === 'negative' && isDenied) return toReading(stated, 0, tally?.examined ?? all);
  if (tally) return readingOf(tally);
  if (claim && stated === 'positive')
    return isPlainlyPositive(text, claim) ? toReading(stated, count, undefined) : undefined;
  const isCount = all !== undefined && !/ of the /i.test(line) && !HANDLED.test(line);
  return stated || isCount ? toReading(stated, undefined, all) : undefined;
}

export function readProse(report: Report, passage: Passage): NodeStatement | undefined {
  const { text } = report;
  const { cues, start, end } = passage;
  const line = text.slice(start, end);
  const opener = seek(cues, NODE, 0);
  let claim: Claim | undefined;
  let count: number | undefined;
  for (let index = opener; index >= 0; index = seek(cues, NODE, index + 1)) {
    const node = cues[index] as Cue;
    claim ??= claimsAt(report, passage, node).at(0);
    count ??= countOfNodes(line, node.start - start, node.end - start);
  }
  const reading = interpret(text, passage, claim, count);
  if (!reading) return undefined;
  const { status, positive, examined } = reading;
  const evidence =
    claim && examined === undefined
      ? claim.evidence
      : [quote(text, passage, (cues[opener] as Cue).start)];
  return { passage, evidence, isField: false, status, positive, examined };
}
