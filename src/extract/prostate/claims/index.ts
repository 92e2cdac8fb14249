// What a report says of a topic, whether in a sentence, after a label or on the lines below it.
import { withShorthand } from './shorthand.ts';
import type { Span } from '../../../text/span.ts';
import { cuesOf, has, hasRole, holdsAt, last, matchAt, type Cue } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';
import { answerOf } from '../report/statements.ts';
import { awaitsAnswer, judgeAnswer, linesUnder } from './answers.ts';
import { verdictOf, type Verdict } from './clauses.ts';
import { judgeSentence } from './sentence.ts';

export interface Claim {
  readonly verdict: Verdict;
  readonly passage: Passage;
  /** The words that name the topic and give the verdict. */
  readonly cues: readonly Cue[];
  /** The label and, when it stands on another line, the answer. */
  readonly evidence: readonly Span[];
}

const CANCER_WORD = /carcinoma|metasta/i;
/** "EPE (+)", "margins: (-)". */
const SIGN = /s?(?: [a-z]{6,12})?:? {0,4}\(([+-])\)/iy;
const LONE_NO_BELOW = /[\n.]\s{0,12}(?:no|none|absent|not identified)[. \r]{0,4}(?:\n|$)/iy;
const LONGEST_LEAD = 24;
/** A sentence up to this long is quoted whole; of a longer one, only the clauses that count. */
const LONGEST_WHOLE_QUOTE = 100;

/** A scan's stray line, such as a form's "Malignancy History", answers nothing. */
function soundsLikeAnswer(text: string, { cues, label, start, end }: Passage): boolean {
  if (label) return true;
  // A table's head: "Total  Positive  Size".
  if (has(cues, 'count') && has(cues, 'detail')) return false;
  if (!hasRole(cues, 'verdict')) return CANCER_WORD.test(text.slice(start, end));
  return cues.length > 1 || (cues[0]?.start ?? end) - start < LONGEST_LEAD;
}

function isBareAnswer({ cues, passage }: Claim): boolean {
  return (
    !hasRole(cues, 'place') &&
    !has(cues, 'bladderNeck') &&
    passage.cues.every(({ role }) => role === 'verdict')
  );
}

function claimsBelow(report: Report, passage: Passage, topic: Cue): Claim[] {
  const { text } = report;
  const claims: Claim[] = [];
  // "Left apex:" may have its own answer on the line below.
  let subheading: Passage | undefined;
  for (const line of linesUnder(report, passage, topic)) {
    const heads = subheading && !line.label ? [passage, subheading] : [passage];
    const site = heads[1] ?? line;
    subheading = awaitsAnswer(line) ? line : undefined;
    // "Negative" has answered for every site, and "Apex: tumour present" is about something else.
    if (claims[0]?.verdict === 'absent' && isBareAnswer(claims[0])) break;
    // A line that names the topic is read in its own right.
    if (has(site.cues, topic.kind) || has(site.label ?? [], 'detail')) continue;
    // After the answer, only a line about a site or a side adds to it.
    if (claims.length > 0 && !hasRole(site.cues, 'place') && !hasRole(site.cues, 'topic')) continue;
    const verdict = judgeAnswer(passage.cues, answerOf(line), topic);
    if (!verdict || !soundsLikeAnswer(text, line)) continue;
    const lines = [...heads, line];
    const evidence = lines.map((one) => quote(text, one, one.cues[0]?.start));
    claims.push({
      verdict,
      passage: line,
      cues: cuesOf(lines),
      evidence,
    });
  }
  return claims;
}

/** From the joiner before the first cue to the joiner after the last. */
function spanOfClauses(passage: Passage, cues: readonly Cue[]): Span {
  if (passage.end - passage.start <= LONGEST_WHOLE_QUOTE) return passage;
  let from = passage.end;
  let to = passage.start;
  for (const { start, end } of cues) {
    from = Math.min(from, start);
    to = Math.max(to, end);
  }
  const before = passage.cues.findLast(({ role, end }) => role === 'joiner' && end <= from);
  const after = passage.cues.find(({ role, start }) => role === 'joiner' && start >= to);
  return { start: before?.end ?? passage.start, end: after?.start ?? passage.end };
}

function claimsOfSentence(
  { text }: Report,
  passage: Passage,
  topic: Cue,
  sentence: readonly Cue[],
): Claim[] {
  const judgement = judgeSentence(sentence, topic);
  if (!judgement) return [];
  const { verdict, cues } = judgement;
  return [
    { verdict, passage, cues, evidence: [quote(text, spanOfClauses(passage, cues), topic.start)] },
  ];
}

/** "Margins involved: left apex" and "Margins uninvolved:" say it in the label. */
function verdictOfLabel(
  label: readonly Cue[],
  answer: readonly Cue[],
  topic: Cue,
): Verdict | undefined {
  if (has(label, 'clear')) return verdictOf(label, topic);
  const asksWhere = has(label, 'involved') || has(label, 'invasion');
  const namesPlace = hasRole(answer, 'place') || has(answer, 'bladderNeck');
  if (!asksWhere || !namesPlace || has(answer, 'colon')) return undefined;
  return verdictOf(label, topic) ?? 'present';
}

/** "Positive margins: tissue around the left vesicle" only says where. */
function verdictOfSiteList(label: readonly Cue[], answer: readonly Cue[]): Verdict | undefined {
  const saysWhere =
    answer[0]?.role === 'place' &&
    answer.every(({ role, kind }) => role !== 'verdict' || kind === 'near');
  return saysWhere && label[0]?.kind === 'involved' && !has(answer, 'colon')
    ? 'present'
    : undefined;
}

function otherSitesBelow(report: Report, passage: Passage, topic: Cue): Claim[] {
  return claimsBelow(report, passage, topic).filter(
    ({ passage: { cues } }) => hasRole(cues, 'place') && cues[0]?.kind !== 'tumour',
  );
}

function claimsOfField(
  report: Report,
  passage: Passage,
  topic: Cue,
  label: readonly Cue[],
): Claim[] {
  const answer = answerOf(passage);
  // "Margins involved: Tumour size:" lost its answer.
  if (last(answer)?.kind === 'colon' && !hasRole(answer, 'verdict') && !hasRole(answer, 'place'))
    return [];
  const verdict =
    verdictOfSiteList(label, answer) ??
    judgeAnswer(label, withShorthand(report.text, passage, topic), topic) ??
    verdictOfLabel(label, answer, topic);
  if (verdict) {
    const claim = {
      verdict,
      passage,
      cues: passage.cues,
      evidence: [quote(report.text, passage, topic.start)],
    };
    // "Margins: apex clear" may go on with "Base: involved".
    const isOfOneSite =
      verdict === 'absent' &&
      hasRole(answer, 'place') &&
      !has(answer, 'all') &&
      !has(answer, topic.kind);
    return isOfOneSite ? [claim, ...otherSitesBelow(report, passage, topic)] : [claim];
  }
  const below = claimsBelow(report, passage, topic);
  // "Carcinoma extends to these margins:" has said it already.
  const isSentence =
    label[0]?.kind === 'tumour' &&
    label.some(({ kind, start }) => kind === 'involved' && start < topic.start);
  return below.length === 0 && isSentence ? claimsOfSentence(report, passage, topic, label) : below;
}

/** "SEMINAL VESICLE INVASION" alone on its line is a label that lost its colon. */
function claimsOfBareWords(report: Report, passage: Passage, topic: Cue): Claim[] {
  const below = claimsBelow(report, passage, topic);
  const isSentence = report.text[passage.end] === '.' || hasRole(passage.cues, 'place');
  return below.length === 0 && isSentence
    ? claimsOfSentence(report, passage, topic, passage.cues)
    : below;
}

/** "POSITIVE MARGINS" above a lone "None" is a label too. */
function isQuestion({ text, passages }: Report, { cues, index, end }: Passage): boolean {
  return has(cues, 'involved') && index + 1 < passages.length && holdsAt(LONE_NO_BELOW, text, end);
}

/** What a passage says of one of its topic cues. */
export function claimsAt(report: Report, passage: Passage, topic: Cue): Claim[] {
  const { cues, label } = passage;
  if (isAboutAnotherTime(passage, topic.start)) return [];
  // "Positive margins are associated with recurrence" is said of no one.
  if (passage.section === 'comment' && has(cues, 'general')) return [];
  const sign = has(cues, 'open') && matchAt(SIGN, report.text, topic.end);
  if (sign) {
    const evidence = [{ start: topic.start, end: topic.end + sign[0].length }];
    return [{ verdict: sign[1] === '+' ? 'present' : 'absent', passage, cues: [topic], evidence }];
  }
  if (label?.includes(topic)) return claimsOfField(report, passage, topic, label);
  const isBare = !label && !hasRole(cues, 'verdict') && !has(cues, 'tumour') && !has(cues, 'with');
  if (isBare) return claimsOfBareWords(report, passage, topic);
  if (!label && isQuestion(report, passage)) return claimsBelow(report, passage, topic);
  return claimsOfSentence(report, passage, topic, answerOf(passage));
}
