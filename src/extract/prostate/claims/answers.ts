// The answer to a checklist's label, beside it or on the lines below.
import {
  between,
  firstFrom,
  firstTerm,
  holdsOnly,
  type Cue,
  type Wording,
} from '../report/cues.ts';
import { Hint, shareKind, Term, toKinds, Word, type Kinds } from '../report/kinds.ts';
import { awaitsAnswer, type Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { splitClauses, type Clause } from './clauses.ts';
import {
  foreignTo,
  isException,
  isMerelyThere,
  MARGIN_SITES,
  verdictOf,
  type Verdict,
} from './verdicts.ts';

/** "Seminal vesicles: present" may only mean that they were removed. */
const STRUCTURES = Term.vesicle | Term.node | Term.bladderNeck | Term.fat | Term.neighbour;
/** The most lines that one label governs: a margin for each site, and a page header among them. */
const MOST_ANSWER_LINES = 24;
/** Topics that an answer may name in saying where or what. */
const MAY_LOCATE = Term.vesicle | Term.bladderNeck | Term.fat | Term.extension | Term.gleason;
const CLEAR = toKinds({ words: Word.clear });
const BLANK_LINE = /\n[ \t\r]{0,80}\n/;

/** Whether a bare "present" or "yes" after the label would mean tumour. */
function asksOfTumour({ terms, words }: Kinds, topic: Cue): boolean {
  if (terms & Term.anyNoun || words & Word.anyResult) return true;
  const isPart = terms & Term.anyOperation || words & (Word.final | Word.excision);
  return !isPart && !(topic.terms & STRUCTURES);
}

function verdictInAnswer(clause: Clause, topic: Cue, isAsked: boolean): Verdict | undefined {
  const { terms, words, cues } = clause;
  // Only "near" needs to know where the topic stands.
  const named =
    words & Word.near ? (firstFrom(cues, topic, 0) ?? firstTerm(clause, Term.ink)) : undefined;
  const verdict = verdictOf(clause, named);
  if (verdict) return !isAsked && isMerelyThere(verdict, clause) ? undefined : verdict;
  // In "all margins ... of tumour", the word that mattered is lost.
  if (words & Word.all && !(words & Word.anyPlacing)) return undefined;
  return terms & Term.anyNoun ? 'present' : undefined;
}

function combineClauses(
  clauses: readonly Clause[],
  topic: Cue,
  isAsked: boolean,
): Verdict | undefined {
  let verdict: Verdict | undefined;
  // "Benign glands at ink, no carcinoma" and "focal cautery, no tumour" are settled by their ends.
  let isProvisional = false;
  for (let index = 0; index < clauses.length; index++) {
    const clause = clauses[index] as Clause;
    const opensWithTopic = clause.first.terms & Term.anyTopic && !shareKind(clause, topic);
    if ((verdict || opensWithTopic) && clause.terms & foreignTo(topic)) break;
    const own = verdictInAnswer(clause, topic, isAsked);
    if (!verdict || (isProvisional && (own === 'absent' || clause.terms & Term.tumour))) {
      verdict = own;
      isProvisional =
        own === 'benign' || (topic.terms === Term.margin && isMerelyThere(own, clause));
    } else if (isException(clause, own, topic)) {
      verdict = 'present';
    }
  }
  return verdict;
}

/** The verdict of an answer such as "negative", "present, focal" or "apex clear, base involved". */
export function judgeAnswer(label: Wording, answer: Wording, topic: Cue): Verdict | undefined {
  // "Margins clear: yes" and "Margins clear: no".
  const isInverted =
    label.words & Word.clear &&
    (topic.terms & Term.margin || firstFrom(label.cues, CLEAR, topic.start + 1));
  if (isInverted && answer.cues.length === 1) {
    if (answer.words & Word.negation) return 'present';
    if (answer.words & Word.present) return 'absent';
  }
  return combineClauses(splitClauses(answer), topic, asksOfTumour(label, topic));
}

/** "Free of perineural invasion" changes the subject; "involved near the vesicle" does not. */
function changesSubject(line: Passage, topic: Cue): boolean {
  const { terms, hints } = line.label ?? line;
  if (!(terms & foreignTo(topic)))
    return (hints & Hint.reportWord || (terms & MARGIN_SITES && terms & Term.invasion)) !== 0;
  if (line.label || !(line.words & Word.anyVerdict)) return true;
  const foreign = firstTerm(line, foreignTo(topic)) as Cue;
  if (!(foreign.terms & MAY_LOCATE)) return true;
  // Nothing that is denied has a place: "Neither vesicle is involved".
  const { words } = between(line.cues, 0, foreign.start);
  return !(words & Word.anyVerdict) || (words & Word.anyDenial) !== 0;
}

/** Whether a line answers the label above it, as "Left: involved" or "PRESENT" does. */
function isAnswerLine(line: Passage, topic: Cue): boolean {
  const { terms, first, label, heading } = line;
  if (heading || terms & Term.anyOperation) return false;
  if (shareKind(label ?? line, topic)) return topic.terms === Term.margin;
  if (changesSubject(line, topic)) return false;
  if (!label) return !(terms & Term.prostate) || (first.words & Word.anyVerdict) !== 0;
  if (label.terms & Term.prostate && label.words & Word.benign) return false;
  if (label.terms & (Term.anyPlace | MARGIN_SITES) || label.words & (Word.rest | Word.detail))
    return true;
  return label.colon.start === line.start;
}

function isPageFurniture(line: Passage): boolean {
  if (line.words & Word.anyVerdict || line.terms & Term.anyTopic) return false;
  return (line.hints & Hint.page) !== 0 || holdsOnly(line, Word.anyJoiner, Hint.reportWord);
}

/** The lines that a label governs. */
export function linesUnder({ passages, text }: Report, passage: Passage, topic: Cue): Passage[] {
  const { cell } = passage;
  if (cell === null) return [];
  const next = passage.index + 1;
  if (cell) {
    const following = passages.slice(next, next + 2 * MOST_ANSWER_LINES);
    return following.filter(({ start }) => start >= cell.start && start < cell.end);
  }

  const end = Math.min(passages.length, next + MOST_ANSWER_LINES);
  const lines: Passage[] = [];
  let previous: Passage | undefined;
  for (let index = next; index < end; index++) {
    const line = passages[index] as Passage;
    if (isPageFurniture(line)) continue;
    if (!isAnswerLine(line, topic)) break;
    const isApart =
      previous &&
      !line.label &&
      !awaitsAnswer(previous) &&
      BLANK_LINE.test(text.slice(previous.end, line.start));
    if (isApart) break;
    lines.push((previous = line));
  }
  return lines;
}
