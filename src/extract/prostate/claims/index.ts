// What a report says of a topic, whether in a sentence, after a label or on the lines below it.
import { holdsAt, matchAt } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import {
  between,
  firstFrom,
  holdsOnly,
  joinWordings,
  lastBefore,
  lastCue,
  toWording,
  type Cue,
  type Wording,
} from '../report/cues.ts';
import { ANY_JOINER, Hint, shareKind, Term, Word } from '../report/kinds.ts';
import { answerOf, awaitsAnswer, isInLabel, labelOf, type Passage } from '../report/passage.ts';
import { quote } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';
import { judgeAnswer, linesUnder } from './answers.ts';
import { judgeSentence } from './sentence.ts';
import { withShorthand } from './shorthand.ts';
import { verdictOf, type Verdict } from './verdicts.ts';

export interface Claim {
  readonly verdict: Verdict;
  readonly passage: Passage;
  /** The words that name the topic and give the verdict. */
  readonly said: Wording;
  /** The label and, when it stands on another line, the answer. */
  readonly evidence: readonly Span[];
}

const CANCER_WORD = /carcinoma|metasta/i;
/** "EPE (+)", "margins: (-)". */
const SIGN = /s?(?: [a-z]{6,12})?:?[ \t]{0,8}\(([+-])\)/iy;
const LONE_NO_BELOW = /[\n.]\s{0,12}(?:no|none|absent|not identified)[. \r]{0,4}(?:\n|$)/iy;
const BULLET = / {0,12}[-*·] /y;
const LONGEST_LEAD = 24;
/** A sentence up to this long is quoted whole; of a longer one, only the clauses that count. */
const LONGEST_WHOLE_QUOTE = 100;
const WHERE = Term.anyPlace | Term.bladderNeck;

/** A scan's stray line, such as a form's "Malignancy History", answers nothing. */
function soundsLikeAnswer(text: string, line: Passage): boolean {
  const { words, start, end } = line;
  if (line.label) return true;
  // A table's head: "Total  Positive  Size".
  if (words & Word.count && words & Word.detail) return false;
  if (!(words & Word.anyVerdict)) return CANCER_WORD.test(text.slice(start, end));
  return line.cues.length > 1 || line.first.start - start < LONGEST_LEAD;
}

/** "Negative" has answered for every site, and "Apex: tumour present" is about something else. */
function isBareDenial({ verdict, said, passage }: Claim): boolean {
  return verdict === 'absent' && !(said.terms & WHERE) && holdsOnly(passage, Word.anyVerdict);
}

function claimsBelow(report: Report, passage: Passage, topic: Cue): Claim[] {
  const { text } = report;
  const claims: Claim[] = [];
  const lines = linesUnder(report, passage, topic);
  // "Left apex:" may have its own answer on the line below.
  let subheading: Passage | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Passage;
    const site = subheading && !line.label ? subheading : line;
    subheading = awaitsAnswer(line) ? line : undefined;
    // A line that names the topic is read in its own right.
    if (shareKind(site, topic) || (site.label && site.label.words & Word.detail)) continue;
    // After the answer, only a line about a site or a side adds to it.
    if (claims.length > 0 && !(site.terms & (Term.anyPlace | Term.anyTopic))) continue;
    const verdict = judgeAnswer(passage, answerOf(line), topic);
    if (!verdict || !soundsLikeAnswer(text, line)) continue;
    const read = site === line ? [passage, line] : [passage, site, line];
    const evidence = read.map((one) => quote(text, one, one.first.start));
    const claim = { verdict, passage: line, said: joinWordings(read), evidence };
    if (claims.push(claim) === 1 && isBareDenial(claim)) break;
  }
  return claims;
}

/** From the joiner before the first cue to the joiner after the last. */
function spanOfClauses(passage: Passage, { cues }: Wording): Span {
  let from = passage.end;
  let to = passage.start;
  for (let index = 0; index < cues.length; index++) {
    const { start, end } = cues[index] as Cue;
    if (start < from) from = start;
    if (end > to) to = end;
  }
  return {
    start: lastBefore(passage.cues, ANY_JOINER, from)?.end ?? passage.start,
    end: firstFrom(passage.cues, ANY_JOINER, to)?.start ?? passage.end,
  };
}

function claimsOfSentence(text: string, passage: Passage, topic: Cue, sentence: Wording): Claim[] {
  const judgement = judgeSentence(sentence, topic);
  if (!judgement) return [];
  const { verdict, said } = judgement;
  const isLong = passage.end - passage.start > LONGEST_WHOLE_QUOTE;
  const evidence = [quote(text, isLong ? spanOfClauses(passage, said) : passage, topic.start)];
  return [{ verdict, passage, said, evidence }];
}

/** "Margins involved: left apex" and "Margins uninvolved:" say it in the label. */
function verdictOfLabel(label: Wording, answer: Wording, topic: Cue): Verdict | undefined {
  if (label.words & Word.clear) return verdictOf(label, topic);
  const asksWhere = label.words & Word.involved || label.terms & Term.invasion;
  if (!asksWhere || !(answer.terms & WHERE) || answer.words & Word.colon) return undefined;
  return verdictOf(label, topic) ?? 'present';
}

/** "Positive margins: tissue around the left vesicle" only says where. */
function verdictOfSiteList(label: Wording, { first, words }: Wording): Verdict | undefined {
  if (label.first.words !== Word.involved || !(first.terms & Term.anyPlace)) return undefined;
  return words & ((Word.anyVerdict & ~Word.near) | Word.colon) ? undefined : 'present';
}

function otherSitesBelow(report: Report, passage: Passage, topic: Cue): Claim[] {
  return claimsBelow(report, passage, topic).filter(
    ({ passage: { terms, first } }) => terms & Term.anyPlace && first.terms !== Term.tumour,
  );
}

function claimsOfField(report: Report, passage: Passage, topic: Cue): Claim[] {
  const { text } = report;
  const answer = answerOf(passage);
  const { terms, words } = answer;
  // "Margins involved: Tumour size:" lost its answer.
  const isBlank = words & Word.colon && !(words & Word.anyVerdict || terms & Term.anyPlace);
  if (isBlank && lastCue(answer.cues).words & Word.colon) return [];
  const label = labelOf(passage);
  const verdict =
    verdictOfSiteList(label, answer) ??
    judgeAnswer(label, withShorthand(text, passage, answer, topic), topic) ??
    verdictOfLabel(label, answer, topic);
  if (verdict) {
    const evidence = [quote(text, passage, topic.start)];
    const claim = { verdict, passage, said: passage, evidence };
    // "Margins: apex clear" may go on with "Base: involved".
    const isOfOneSite =
      terms & Term.anyPlace &&
      verdict === 'absent' &&
      !(words & Word.all || shareKind(answer, topic));
    return isOfOneSite ? [claim, ...otherSitesBelow(report, passage, topic)] : [claim];
  }
  const below = claimsBelow(report, passage, topic);
  // "Carcinoma extends to these margins:" has said it already.
  const isSentence =
    label.first.terms & Term.tumour && between(label.cues, 0, topic.start).words & Word.involved;
  return below.length === 0 && isSentence ? claimsOfSentence(text, passage, topic, label) : below;
}

/** "SEMINAL VESICLE INVASION" alone on its line is a label that lost its colon. */
function claimsOfBareWords(report: Report, passage: Passage, topic: Cue): Claim[] {
  const { text } = report;
  const below = claimsBelow(report, passage, topic);
  const isSentence =
    passage.terms & Term.anyPlace ||
    text.charAt(passage.end) === '.' ||
    (topic.terms & Term.confined && holdsAt(BULLET, text, passage.start));
  return below.length === 0 && isSentence ? claimsOfSentence(text, passage, topic, passage) : below;
}

/** "POSITIVE MARGINS" above a lone "None" is a label too. */
function isQuestion({ text, passages }: Report, { index, end }: Passage): boolean {
  return index + 1 < passages.length && holdsAt(LONE_NO_BELOW, text, end);
}

/** What a passage says of one of its topic cues. */
export function claimsAt(report: Report, passage: Passage, topic: Cue): Claim[] {
  const { terms, words, hints } = passage;
  if (isAboutAnotherTime(passage, topic.start)) return [];
  // "Positive margins are associated with recurrence" is said of no one.
  if (hints & Hint.general && passage.section === 'comment') return [];
  const sign = words & Word.open && matchAt(SIGN, report.text, topic.end);
  if (sign) {
    const evidence = [{ start: topic.start, end: topic.end + sign[0].length }];
    const verdict = sign[1] === '+' ? 'present' : 'absent';
    return [{ verdict, passage, said: toWording([topic]), evidence }];
  }
  if (words & Word.colon) {
    return isInLabel(passage, topic)
      ? claimsOfField(report, passage, topic)
      : claimsOfSentence(report.text, passage, topic, answerOf(passage));
  }
  const isBare = !(words & (Word.anyVerdict | Word.with) || terms & Term.tumour);
  if (isBare) return claimsOfBareWords(report, passage, topic);
  if (words & Word.involved && isQuestion(report, passage))
    return claimsBelow(report, passage, topic);
  return claimsOfSentence(report.text, passage, topic, passage);
}
