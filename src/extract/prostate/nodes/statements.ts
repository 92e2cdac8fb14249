// The statements about lymph nodes: fields, sentences, and the lines below them.
import { holdsAt } from '../../../text/patterns.ts';
import { between, cueAt, firstFrom, firstTerm, holdsOnly, type Cue } from '../report/cues.ts';
import { Hint, Term, toKinds, Word } from '../report/kinds.ts';
import { answerOf, type Passage } from '../report/passage.ts';
import { quote } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';
import { readCountField, readFlatField } from './fields.ts';
import type { NodeStatement } from './node-statement.ts';
import { readProse, tallyOfLine } from './prose.ts';

const FROZEN = toKinds({ hints: Hint.frozen });
const OPENS_WITH_RATIO = /\s{0,8}\(\d{1,2} ?\/ ?\d{1,2}\)(?![ ,]{0,3}(?:left|right))/iy;
const GLAND = Term.prostate | Term.prostatectomy | Term.cystoprostatectomy;

function holdsDigit(text: string, { start, end }: Passage): boolean {
  return /\d/.test(text.slice(start, end));
}

/** "Nodes positive" under "Nodes examined", with its colon and its number lost. */
function isUnansweredCount({ text, passages }: Report, passage: Passage): boolean {
  const { cues, words, first, index, start, end } = passage;
  if (!(words & Word.involved) || holdsDigit(text, passage)) return false;
  if (first.words & Word.count)
    return !(words & Word.negation) && !/\b(?:is|are)\b/i.test(text.slice(start, end));
  const above = passages[index - 1];
  if (cues.length !== 2 || above?.first.terms !== Term.node) return false;
  return cueAt(above.cues, 1).words === Word.count;
}

function readStatement(report: Report, passage: Passage): NodeStatement | undefined {
  const { text } = report;
  const { terms, words, label } = passage;
  if (!label) {
    // "Prostatectomy with node sampling: carcinoma" may have lost its colon.
    if (terms & Term.prostatectomy && !(terms & Term.metastasis || words & Word.clear))
      return undefined;
    const field = readFlatField(text, passage);
    return field || isUnansweredCount(report, passage) ? field : readProse(report, passage);
  }
  if (label.words & Word.detail) return undefined;
  if (label.hints & Hint.nCode && !(words & Word.unstated)) return undefined;
  const field = readCountField(text, passage, label);
  if (field) return field;
  // A count's label whose number is lost.
  const isUnanswered =
    label.words & (Word.count | Word.involved) &&
    !(answerOf(passage).words & Word.anyVerdict) &&
    !holdsDigit(text, passage);
  return isUnanswered ? undefined : readProse(report, passage);
}

/** "Total: 5", "Positive: 0" and "Left: 0/4" are about nodes while they follow a line that names them. */
function continuesNodes({ heading, terms, hints }: Passage): boolean {
  // The counts beside a stage are a total, and are checked against the rest.
  if (heading || hints & Hint.tCode) return false;
  return !(terms & (Term.anyTopic | Term.anyOperation | Term.prostate));
}

function readLineBelow(text: string, line: Passage): NodeStatement | undefined {
  const { label, start } = line;
  const field = label && !(label.words & Word.detail) && readCountField(text, line, label);
  if (field) return field;
  const tally = tallyOfLine(text, line);
  if (!tally) return undefined;
  const { positive, examined } = tally;
  const status = positive ? 'positive' : 'negative';
  const evidence = [quote(text, line, start)];
  return { passage: line, evidence, isField: false, status, positive, examined };
}

/** "Six nodes, no tumour. (0/6)" counts them once. */
function repeatsCount({ passage, examined }: NodeStatement, previous: NodeStatement): boolean {
  if (examined === undefined || previous.examined === undefined) return false;
  return !passage.label && holdsOnly(passage, Word.anyJoiner);
}

/** "(1/13) (B) Right nodes:" begins with the end of the part before it. */
function repeatsRatio(
  text: string,
  statement: NodeStatement,
  previous: NodeStatement | undefined,
): boolean {
  const { passage, positive, examined } = statement;
  if (examined === undefined || previous?.examined !== examined || previous.positive !== positive)
    return false;
  // With a result of its own, and a line between them, it may be the next part's.
  const reach = passage.words & Word.anyVerdict || !(passage.terms & Term.node) ? 1 : 2;
  return (
    passage.index - previous.passage.index <= reach &&
    holdsAt(OPENS_WITH_RATIO, text, passage.start)
  );
}

/** But "a metastasis, not seen on the frozen section" is of the permanent ones. */
function isOfFrozenSection(passage: Passage): boolean {
  const { cues, label, section } = passage;
  // A part that was sent for one has its final diagnosis like any other.
  const namesPart = label && label.hints & Hint.frozen && passage.first.terms;
  if (namesPart && section === 'diagnosis') return false;
  const frozen = firstFrom(cues, FROZEN, 0) as Cue;
  const metastasis = firstTerm(passage, Term.metastasis);
  return !metastasis || !(between(cues, metastasis.start, frozen.start).words & Word.negation);
}

function isAboutOwnNodes(passage: Passage): boolean {
  const { hints, label } = passage;
  if (passage.section === 'frozen' || hints & Hint.grossWord) return false;
  if (hints & Hint.frozen && isOfFrozenSection(passage)) return false;
  // "Prostate and nodes, prostatectomy: carcinoma" says nothing of the nodes.
  if (label && label.terms & GLAND && label.terms & Term.node && !(label.terms & Term.tumour))
    return false;
  return !isAboutAnotherTime(passage, (firstTerm(passage, Term.node) as Cue).start);
}

export function findNodeStatements(report: Report): NodeStatement[] {
  const { text, passages } = report;
  const statements: NodeStatement[] = [];
  for (const passage of report.about.nodes) {
    if (!isAboutOwnNodes(passage)) continue;
    const opening = readStatement(report, passage);
    if (opening && !repeatsRatio(text, opening, statements.at(-1))) statements.push(opening);
    for (let index = passage.index + 1; index < passages.length; index++) {
      const line = passages[index] as Passage;
      if (!continuesNodes(line)) break;
      const statement = readLineBelow(text, line);
      if (!statement) continue;
      if (opening && repeatsCount(statement, opening) && statements.at(-1) === opening)
        statements.pop();
      if (!repeatsRatio(text, statement, statements.at(-1))) statements.push(statement);
    }
  }
  return statements;
}
