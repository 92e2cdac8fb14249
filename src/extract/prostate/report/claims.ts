// What a report says of a topic, whether in a sentence, after a label or on the lines below it.
import type { Span } from '../../../text/span.ts';
import {
  isMerelyThere,
  judge,
  splitClauses,
  verdictOf,
  type Clause,
  type Verdict,
} from './clauses.ts';
import { first, has, hasRole, matchAt, type Cue, type Kind } from './cues.ts';
import { isAboutAnotherTime, quote, type Passage, type Report } from './report.ts';

export interface Claim {
  readonly verdict: Verdict;
  readonly passage: Passage;
  /** The words that name the topic and give the verdict. */
  readonly cues: readonly Cue[];
  /** The label and, when it stands on another line, the answer. */
  readonly evidence: readonly Span[];
}

/** The most lines that one label governs: a margin for each site, and a page header among them. */
const MOST_ANSWER_LINES = 24;
/** Topics that also name a margin's site, as in "Bladder neck: negative". */
const MARGIN_SITES: ReadonlySet<Kind> = new Set(['bladderNeck', 'vesicle', 'ink', 'fat']);

const MAY_BE_MERELY_THERE: ReadonlySet<Kind> = new Set([
  'vesicle',
  'node',
  'bladderNeck',
  'fat',
  'neighbour',
]);

export function labelOf({ cues }: Passage): readonly Cue[] | undefined {
  const colon = cues.findIndex(({ kind }) => kind === 'colon');
  return colon < 0 ? undefined : cues.slice(0, colon);
}

/** The verdicts in an answer: "negative", "present, focal", "apex clear, base involved". */
function readAnswer(
  label: readonly Cue[],
  answer: readonly Cue[],
  topic: Cue,
): Verdict | undefined {
  const isPart = hasRole(label, 'operation') || has(label, 'final') || has(label, 'excision');
  const isAsked = (!MAY_BE_MERELY_THERE.has(topic.kind) && !isPart) || label.some(asksOfTumour);
  let verdict: Verdict | undefined;
  let isProvisional = false;
  for (const clause of splitClauses(answer)) {
    if (clause.cues.some((cue) => isForeignTopic(cue, topic))) {
      if (verdict || (!has(clause.cues, topic.kind) && clause.cues[0]?.role === 'topic')) break;
    }
    const own = readClause(clause, topic, isAsked);
    // "Benign glands at ink, no carcinoma" and "focal cautery, no tumour" are settled by their ends.
    if (!verdict || (isProvisional && own && (own === 'absent' || has(clause.cues, 'tumour')))) {
      verdict = own;
      isProvisional =
        own === 'benign' ||
        (own !== undefined && topic.kind === 'margin' && isMerelyThere(own, clause.cues));
    } else if (overrides(clause, own, topic)) verdict = 'present';
  }
  if (!has(label, 'clear') || !verdict) return verdict;
  // "Margins uninvolved: yes".
  if (answer.length > 1) return verdict;
  if (answer[0]?.kind === 'negation') return 'present';
  return verdict === 'present' ? 'absent' : verdict;
}

function asksOfTumour({ kind }: Cue): boolean {
  return (
    kind === 'invasion' ||
    kind === 'involved' ||
    kind === 'tumour' ||
    kind === 'metastasis' ||
    kind === 'clear'
  );
}

function readClause({ cues }: Clause, topic: Cue, isAsked: boolean): Verdict | undefined {
  const verdict = verdictOf(cues, first(cues, topic.kind) ?? first(cues, 'ink'));
  if (verdict === undefined) return hasRole(cues, 'noun') ? 'present' : undefined;
  return !isAsked && isMerelyThere(verdict, cues) ? undefined : verdict;
}

/** One involved side or site outweighs the clear ones beside it. */
function overrides({ joiner, cues }: Clause, verdict: Verdict | undefined, topic: Cue): boolean {
  if (joiner === 'except') return verdict === undefined || verdict === 'present';
  const isPlaced = hasRole(cues, 'place') || has(cues, 'bladderNeck') || has(cues, topic.kind);
  return verdict === 'present' && has(cues, 'involved') && isPlaced;
}

function isForeignTopic({ role, kind }: Cue, topic: Cue): boolean {
  if (role !== 'topic' || kind === topic.kind) return false;
  return topic.kind !== 'margin' || !MARGIN_SITES.has(kind);
}

/** Whether a line answers the label above it, as "Left: involved" or "PRESENT" does. */
function isAnswerLine(line: Passage, topic: Cue): boolean {
  if (line.heading || hasRole(line.cues, 'operation')) return false;
  const label = labelOf(line);
  const subject = label ?? line.cues;
  if (has(subject, topic.kind)) return topic.kind === 'margin';
  const foreign = subject.find((cue) => isForeignTopic(cue, topic));
  if (
    foreign &&
    (label ||
      !hasRole(subject.slice(0, subject.indexOf(foreign)), 'verdict') ||
      foreign.kind === 'otherTopic')
  )
    return false;
  if (has(subject, 'reportWord') || (has(subject, 'prostate') && !label))
    return has(subject, 'benign');
  const isSite = subject.some(({ kind }) => MARGIN_SITES.has(kind));
  if (isSite && has(subject, 'invasion')) return false;
  if (!label) return true;
  return (
    isSite ||
    hasRole(label, 'place') ||
    has(label, 'rest') ||
    has(label, 'detail') ||
    (label.length === 0 && line.cues[0]?.start === line.start)
  );
}

/** The lines under a label that has no answer of its own. */
export function linesUnder(
  { passages, text, columns }: Report,
  passage: Passage,
  topic: Cue,
): Passage[] {
  const cell = columns.get(passage.start);
  if (cell === null) return [];
  if (cell)
    return passages
      .slice(passage.index, passage.index + 2 * MOST_ANSWER_LINES)
      .filter(({ start }) => start >= cell.start && start < cell.end);
  const lines: Passage[] = [];
  let previous = passage;
  for (const line of passages.slice(passage.index + 1, passage.index + 1 + MOST_ANSWER_LINES)) {
    if (isPageFurniture(line)) continue;
    const isNewParagraph =
      lines.length > 0 && /\n[ \t\r]*\n/.test(text.slice(previous.end, line.start));
    if (isNewParagraph || !isAnswerLine(line, topic)) break;
    lines.push(line);
    previous = line;
  }
  return lines;
}

function isPageFurniture({ cues }: Passage): boolean {
  if (hasRole(cues, 'verdict') || hasRole(cues, 'topic')) return false;
  return (
    has(cues, 'page') || cues.every(({ role, kind }) => role === 'joiner' || kind === 'reportWord')
  );
}

const CANCER_WORD = /carcinoma|metasta/i;
const LONGEST_LEAD = 24;

/** A scan's stray line, such as a form's "Malignancy History", answers nothing. */
function soundsLikeAnswer(text: string, { cues, start, end }: Passage): boolean {
  if (!hasRole(cues, 'verdict')) return CANCER_WORD.test(text.slice(start, end));
  return cues.length > 1 || (cues[0]?.start ?? end) - start < LONGEST_LEAD;
}

function claimsUnder(report: Report, passage: Passage, topic: Cue): Claim[] {
  const claims: Claim[] = [];
  for (const line of linesUnder(report, passage, topic)) {
    const label = labelOf(line);
    // A line that names the topic is read in its own right.
    if (has(line.cues, topic.kind) || (label && has(label, 'detail'))) continue;
    // After the answer, only a line about a site or a side adds to it.
    const isPlaced = hasRole(line.cues, 'place') || hasRole(line.cues, 'topic');
    if (claims.length > 0 && !isPlaced) continue;
    const answer = label ? line.cues.slice(label.length + 1) : line.cues;
    const verdict = readAnswer(passage.cues, answer, topic);
    if (!verdict || (!label && !soundsLikeAnswer(report.text, line))) continue;
    const evidence = [
      quote(report.text, passage, topic.start),
      quote(report.text, line, line.cues[0]?.start),
    ];
    claims.push({ verdict, passage: line, cues: [...passage.cues, ...line.cues], evidence });
  }
  return claims;
}

function claimsOfField(
  report: Report,
  passage: Passage,
  topic: Cue,
  label: readonly Cue[],
): Claim[] {
  const answer = passage.cues.slice(label.length + 1);
  const asksWhere = has(label, 'involved') || has(label, 'invasion');
  const isList =
    asksWhere && (hasRole(answer, 'place') || has(answer, 'bladderNeck')) && !has(answer, 'colon');
  const labelVerdict =
    has(label, 'clear') || isList ? (verdictOf(label, topic) ?? 'present') : undefined;
  const verdict = readAnswer(label, answer, topic) ?? labelVerdict;
  const evidence = [quote(report.text, passage, topic.start)];
  if (!verdict) {
    const below = claimsUnder(report, passage, topic);
    // "Carcinoma extends to these margins:" has said it already.
    const isSentence =
      label.some(({ kind, start }) => kind === 'involved' && start < topic.start) &&
      label[0]?.kind === 'tumour';
    if (below.length > 0 || !isSentence) return below;
    return claimsOfSentence(report, passage, topic, label);
  }
  return [{ verdict, passage, cues: passage.cues, evidence }];
}

function claimsOfSentence(
  report: Report,
  passage: Passage,
  topic: Cue,
  cues: readonly Cue[],
): Claim[] {
  const { text } = report;
  const clauses = splitClauses(cues);
  const judgement = judge(clauses, topic);
  // "SEMINAL VESICLE INVASION" alone on its line is a label that lost its colon.
  const mayBeLabel =
    cues === passage.cues &&
    !hasRole(cues, 'verdict') &&
    !has(cues, 'tumour') &&
    !has(cues, 'with');
  if (mayBeLabel) {
    const below = claimsUnder(report, passage, topic);
    if (below.length > 0 || (text[passage.end] !== '.' && !hasRole(cues, 'place'))) return below;
  }
  if (!judgement) return [];
  const isWhole = clauses.length <= 2 && cues === passage.cues;
  const span = isWhole ? passage : spanOfClauses(passage, judgement.cues);
  const exception = judgement.verdict === 'absent' ? exceptionTo(clauses, topic) : undefined;
  if (exception) {
    return [
      {
        verdict: verdictOf(exception.cues) ?? 'present',
        passage,
        cues: exception.cues,
        evidence: [quote(text, passage, topic.start)],
      },
    ];
  }
  return [
    {
      verdict: judgement.verdict,
      passage,
      cues: judgement.cues,
      evidence: [quote(text, span, topic.start)],
    },
  ];
}

/** "Clear except at the apex", "the left is free but the right is invaded". */
function exceptionTo(clauses: readonly Clause[], topic: Cue): Clause | undefined {
  const own = clauses.findIndex(({ cues }) => cues.includes(topic));
  for (const clause of clauses.slice(own + 1)) {
    const isException = clause.joiner === 'except';
    if (
      clause.cues.some(
        (cue) => isForeignTopic(cue, topic) || (cue.role === 'topic' && !isException),
      )
    )
      break;
    if (!isException && hasRole(clause.cues, 'noun')) break;
    if (overrides(clause, verdictOf(clause.cues), topic)) return clause;
  }
  return undefined;
}

/** From the joiner before the first cue to the joiner after the last. */
function spanOfClauses(passage: Passage, cues: readonly Cue[]): Span {
  const from = Math.min(...cues.map(({ start }) => start));
  const to = Math.max(...cues.map(({ end }) => end));
  const before = passage.cues.findLast(({ role, end }) => role === 'joiner' && end <= from);
  const after = passage.cues.find(({ role, start }) => role === 'joiner' && start >= to);
  return { start: before?.end ?? passage.start, end: after?.start ?? passage.end };
}

/** "EPE (+)", "margins: (-)". */
const SIGN = /s?(?: [a-z]{6,12})?:? ?\(([+-])\)/iy;

/** What a passage says of one of its topic cues. */
export function claimsAt(report: Report, passage: Passage, topic: Cue): Claim[] {
  const label = labelOf(passage);
  if (isAboutAnotherTime(passage.cues, topic.start)) return [];
  const sign = matchAt(SIGN, report.text, topic.end);
  if (sign) {
    const evidence = [{ start: topic.start, end: topic.end + sign[0].length }];
    return [{ verdict: sign[1] === '+' ? 'present' : 'absent', passage, cues: [topic], evidence }];
  }
  if (!label) return claimsOfSentence(report, passage, topic, passage.cues);
  if (label.includes(topic)) return claimsOfField(report, passage, topic, label);
  return claimsOfSentence(report, passage, topic, passage.cues.slice(label.length + 1));
}
