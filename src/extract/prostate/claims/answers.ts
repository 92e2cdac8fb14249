// The answer to a checklist's label, beside it or on the lines below.
import { first, has, hasAny, hasRole, type Cue, type Kind } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';
import {
  isException,
  isForeignTopic,
  isMerelyThere,
  MARGIN_SITES,
  splitClauses,
  verdictOf,
  type Clause,
  type Verdict,
} from './clauses.ts';
import { SIGN } from '../report/signs.ts';

/** "Seminal vesicles: present" may only mean that they were removed. */
const STRUCTURES: readonly Kind[] = ['vesicle', 'node', 'bladderNeck', 'fat', 'neighbour'];
const ASKING_OF_TUMOUR: readonly Kind[] = ['invasion', 'involved', 'tumour', 'metastasis', 'clear'];
/** The most lines that one label governs: a margin for each site, and a page header among them. */
const MOST_ANSWER_LINES = 24;
/** Topics that an answer may name in saying where or what. */
const MAY_LOCATE: readonly Kind[] = ['vesicle', 'bladderNeck', 'fat', 'extension', 'gleason'];
const BLANK_LINE = /\n[ \t\r]{0,80}\n/;

/** Whether a bare "present" or "yes" after the label would mean tumour. */
function asksOfTumour(label: readonly Cue[], topic: Cue): boolean {
  if (hasAny(label, ASKING_OF_TUMOUR)) return true;
  const isPart = hasRole(label, 'operation') || has(label, 'final') || has(label, 'excision');
  return !isPart && !STRUCTURES.includes(topic.kind);
}

function verdictInAnswer({ cues }: Clause, topic: Cue, isAsked: boolean): Verdict | undefined {
  const verdict = verdictOf(cues, first(cues, topic.kind) ?? first(cues, 'ink'));
  // In "all margins ... of tumour", the word that mattered is lost.
  if (verdict === undefined && has(cues, 'all') && !has(cues, 'at')) return undefined;
  if (verdict === undefined) return hasRole(cues, 'noun') ? 'present' : undefined;
  return !isAsked && isMerelyThere(verdict, cues) ? undefined : verdict;
}

function combineClauses(
  clauses: readonly Clause[],
  topic: Cue,
  isAsked: boolean,
): Verdict | undefined {
  let verdict: Verdict | undefined;
  // "Benign glands at ink, no carcinoma" and "focal cautery, no tumour" are settled by their ends.
  let isProvisional = false;
  for (const clause of clauses) {
    const { cues } = clause;
    const opensWithTopic = cues[0]?.role === 'topic' && !has(cues, topic.kind);
    if ((verdict || opensWithTopic) && cues.some((cue) => isForeignTopic(cue, topic))) break;
    const own = verdictInAnswer(clause, topic, isAsked);
    const settles: boolean = isProvisional && (own === 'absent' || has(cues, 'tumour'));
    if (!verdict || settles) {
      verdict = own;
      isProvisional = own === 'benign' || (topic.kind === 'margin' && isMerelyThere(own, cues));
    } else if (isException(clause, own, topic)) {
      verdict = 'present';
    }
  }
  return verdict;
}

/** The verdict of an answer such as "negative", "present, focal" or "apex clear, base involved". */
export function judgeAnswer(
  label: readonly Cue[],
  answer: readonly Cue[],
  topic: Cue,
): Verdict | undefined {
  // "Margins clear: yes" and "Margins clear: no".
  const isInverted = label.some(
    ({ kind, start }) => kind === 'clear' && (start > topic.start || topic.kind === 'margin'),
  );
  if (answer.length === 1 && isInverted) {
    if (has(answer, 'negation')) return 'present';
    if (has(answer, 'present')) return 'absent';
  }
  return combineClauses(splitClauses(answer), topic, asksOfTumour(label, topic));
}

/** "Free of perineural invasion" changes the subject; "involved near the vesicle" does not. */
function changesSubject({ cues, label }: Passage, topic: Cue): boolean {
  const subject = label ?? cues;
  const foreign = subject.findIndex((cue) => isForeignTopic(cue, topic));
  if (foreign < 0)
    return (
      has(subject, 'reportWord') || (hasAny(subject, MARGIN_SITES) && has(subject, 'invasion'))
    );
  const isAfterVerdict = !label && hasRole(subject.slice(0, foreign), 'verdict');
  return !isAfterVerdict || !MAY_LOCATE.includes((subject[foreign] as Cue).kind);
}

/** Whether a line answers the label above it, as "Left: involved" or "PRESENT" does. */
function isAnswerLine(line: Passage, topic: Cue): boolean {
  const { cues, label, heading } = line;
  if (heading || hasRole(cues, 'operation')) return false;
  if (has(label ?? cues, topic.kind)) return topic.kind === 'margin';
  if (changesSubject(line, topic)) return false;
  if (!label) return !has(cues, 'prostate') || cues[0]?.role === 'verdict';
  if (has(label, 'prostate') && has(label, 'benign')) return false;
  const isBlankLabel = cues[0]?.start === line.start && label.length === 0;
  return (
    isBlankLabel ||
    hasRole(label, 'place') ||
    hasAny(label, MARGIN_SITES) ||
    has(label, 'rest') ||
    has(label, 'detail')
  );
}

export function awaitsAnswer({ cues, label }: Passage): boolean {
  return label?.length === cues.length - 1;
}

function isPageFurniture({ cues, signs }: Passage): boolean {
  if (signs & (SIGN.verdict | SIGN.topic)) return false;
  return (
    has(cues, 'page') || cues.every(({ role, kind }) => role === 'joiner' || kind === 'reportWord')
  );
}

/** The lines that a label governs. */
export function linesUnder(
  { passages, text, columns }: Report,
  passage: Passage,
  topic: Cue,
): Passage[] {
  const cell = columns.get(passage.start);
  if (cell === null) return [];
  const next = passage.index + 1;
  if (cell) {
    const following = passages.slice(next, next + 2 * MOST_ANSWER_LINES);
    return following.filter(({ start }) => start >= cell.start && start < cell.end);
  }

  const end = Math.min(passages.length, next + MOST_ANSWER_LINES);
  const lines: Passage[] = [];
  for (let index = next; index < end; index++) {
    const line = passages[index] as Passage;
    if (isPageFurniture(line)) continue;
    if (!isAnswerLine(line, topic)) break;
    const previous = lines.at(-1);
    if (
      previous &&
      !line.label &&
      !awaitsAnswer(previous) &&
      BLANK_LINE.test(text.slice(previous.end, line.start))
    )
      break;
    lines.push(line);
  }
  return lines;
}
