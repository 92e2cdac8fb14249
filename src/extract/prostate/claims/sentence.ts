// What a sentence says of one topic. "Negative for extension and vesicle invasion, but carcinoma
// reaches the ink" holds three answers, and two of them share a verdict.
import {
  cueAt,
  firstWord,
  joinWordings,
  recast,
  seek,
  toWording,
  type Cue,
  type Wording,
} from '../report/cues.ts';
import { ANY_TOPIC, ANY_VERDICT, INVASION, shareKind, Term, Word } from '../report/kinds.ts';
import { splitClauses, type Clause } from './clauses.ts';
import { foreignTo, isException, isMerelyThere, verdictOf, type Verdict } from './verdicts.ts';

export interface Judgement {
  readonly verdict: Verdict;
  /** The clauses that gave the verdict. */
  readonly said: Wording;
}

/** "Negative for A, B and C" or "invades A and B": the verdict comes first and carries on. */
function leads(clause: Clause): boolean {
  const { cues, terms } = clause;
  if (!(terms & Term.anyTopic)) return true;
  // "No extension is seen" is complete, and in "focal extension" nothing carries.
  if (seek(cues, ANY_VERDICT, seek(cues, ANY_TOPIC, 0)) >= 0) return false;
  return firstWord(clause, Word.anyVerdict)?.words !== Word.present || (terms & Term.anyCancer) > 0;
}

/** "A, B and C are clear": the verdict comes last and reaches back. */
function trails({ cues, terms }: Clause): boolean {
  const verdict = seek(cues, ANY_VERDICT, 0);
  if (terms & Term.anyTopic) return seek(cues, ANY_TOPIC, 0) < verdict;
  return !(terms & Term.invasion) || verdict === 0;
}

function leadingClause(clauses: readonly Clause[], from: number): Clause | undefined {
  for (let index = from; index > 0; index--) {
    if (!((clauses[index] as Clause).joiner & Word.anyListJoiner)) break;
    const clause = clauses[index - 1] as Clause;
    if (clause.words & Word.anyVerdict) return leads(clause) ? clause : undefined;
  }
  return undefined;
}

function trailingClause(clauses: readonly Clause[], from: number): Clause | undefined {
  let isSameTopic = true;
  for (let index = from + 1; index < clauses.length; index++) {
    const clause = clauses[index] as Clause;
    const { joiner, terms, words } = clause;
    isSameTopic &&= !(terms & Term.anyTopic & ~Term.ink);
    if (joiner & Word.colon && terms & Term.prostate) return undefined;
    if (!isSameTopic && !(joiner & Word.anyListJoiner)) return undefined;
    if (isSameTopic && joiner & Word.with && terms & Term.anyCancer) return clause;
    if (words & Word.anyVerdict) return isSameTopic || trails(clause) ? clause : undefined;
  }
  return undefined;
}

/** "Extension" and "vesicle invasion" assert themselves; "vesicle" alone does not. */
function assertsItself({ cues, terms, words }: Clause, topic: Cue): boolean {
  if (topic.terms & (Term.extension | Term.confined) || terms & Term.invasion) return true;
  if (topic.terms & Term.node && terms & Term.metastasis) return true;
  if (!(terms & Term.anyCancer && words & Word.anyPlacing)) return false;
  return cues.some((cue) => cue.words & Word.anyPlacing && cue.start < topic.start);
}

/** "With extension, margins clear" is two findings; "extension and invasion are absent" is one. */
function standsApart(own: Clause, trailing: Clause, topic: Cue): boolean {
  const { terms, joiner } = trailing;
  if (!(terms & Term.anyTopic) || shareKind(trailing, topic) || !assertsItself(own, topic))
    return false;
  const placesTumour =
    own.terms & Term.anyCancer && own.words & Word.anyPlacing && !(own.terms & Term.invasion);
  const isAlike = terms & (Term.invasion | Term.extension) && !placesTumour;
  return !isAlike || joiner !== Word.and || own.joiner === Word.with;
}

/** The clause whose verdict holds for a clause that has none of its own. */
function lenderTo(clauses: readonly Clause[], index: number, topic: Cue): Clause | undefined {
  const own = clauses[index] as Clause;
  const leading = leadingClause(clauses, index);
  const trailing = trailingClause(clauses, index);
  if (!trailing || standsApart(own, trailing, topic)) return leading;
  if (!leading) return trailing;
  // "Invades fat, vesicles and margins clear" against "invades fat and vesicles, margins clear".
  const groupsWithTrailing = trailing.joiner === Word.and || !(trailing.terms & Term.anyTopic);
  return own.joiner === Word.comma && groupsWithTrailing ? trailing : leading;
}

/** "Tumour spares the vesicles but is present at the margin". */
function isOfEarlierTumour(clauses: readonly Clause[], index: number): boolean {
  const { cues, first, joiner } = clauses[index] as Clause;
  if (index === 0 || joiner === Word.with || first.words !== Word.present) return false;
  return (
    (cueAt(cues, 1).words & Word.anyPlacing && (clauses[0] as Clause).terms & Term.anyCancer) > 0
  );
}

/** In "carcinoma with no perineural invasion reaches the ink", the denial ends at the verb. */
function withOwnSubject(previous: Clause, own: Clause, topic: Cue): Wording {
  const { cues, first, joiner } = own;
  // "Carcinoma and benign glands reach the margin".
  if (joiner & Word.and && first.words & Word.benign) {
    const isTumourAlone = previous.cues.every(({ terms }) => terms === Term.tumour);
    return isTumourAlone ? joinWordings([previous, own]) : own;
  }
  const isAside = joiner & (Word.with | Word.without) && first.words & Word.negation;
  if (!isAside || !(cueAt(cues, 1).terms & foreignTo(topic))) return own;

  // "Metastasis without extranodal extension in one node".
  const verbs = topic.terms & Term.node ? Word.involved | Word.anyPlacing : Word.involved;
  const verb = cues.findIndex(({ words, start }) => words & verbs && start < topic.start);
  if (verb < 0 || !(previous.terms & Term.anyCancer)) return own;
  if (verdictOf(previous, undefined) === 'absent') return own;
  return toWording([recast(cueAt(cues, verb), Word.involved), ...cues.slice(verb + 1)]);
}

/** "With invasion of the fat and of the right vesicle". */
function sharedInvasion(clauses: readonly Clause[], index: number): Judgement | undefined {
  if ((clauses[index] as Clause).words & Word.anyVerdict) return undefined;
  for (let from = index; from > 0; from--) {
    if (!((clauses[from] as Clause).joiner & Word.anyListJoiner)) break;
    const { terms, cues } = clauses[from - 1] as Clause;
    if (!(terms & Term.anyNoun)) continue;
    if (!(terms & Term.invasion) || seek(cues, ANY_TOPIC, 0) < seek(cues, INVASION, 0)) break;
    const said = joinWordings(clauses.slice(from - 1, index + 1));
    const isOfGrowth = !(said.terms & (Term.margin | Term.node) || said.words & Word.anyVerdict);
    return isOfGrowth ? { verdict: 'present', said } : undefined;
  }
  return undefined;
}

function judgeClause(clauses: readonly Clause[], index: number, topic: Cue): Judgement | undefined {
  const own = clauses[index] as Clause;
  const said = index > 0 ? withOwnSubject(clauses[index - 1] as Clause, own, topic) : own;
  const ownVerdict = verdictOf(said, topic);
  if (ownVerdict && !isMerelyThere(ownVerdict, own)) return { verdict: ownVerdict, said };
  const isAsserted = assertsItself(own, topic) || isOfEarlierTumour(clauses, index);
  if (ownVerdict && isAsserted) return { verdict: ownVerdict, said };
  const lender = lenderTo(clauses, index, topic);
  if (!lender)
    return isAsserted ? { verdict: 'present', said: own } : sharedInvasion(clauses, index);
  // A lender with no verdict of its own is "with tumour".
  const verdict = verdictOf(lender, topic) ?? 'present';
  const other = clauses.indexOf(lender);
  const spanned = joinWordings(clauses.slice(Math.min(index, other), Math.max(index, other) + 1));
  return !isAsserted && isMerelyThere(verdict, spanned) ? undefined : { verdict, said: spanned };
}

/** "Clear except at the apex", "the left is free but the right is invaded". */
function exceptionAfter(clauses: readonly Clause[], from: number, topic: Cue): Clause | undefined {
  for (let index = from + 1; index < clauses.length; index++) {
    const clause = clauses[index] as Clause;
    const newSubjects =
      clause.joiner === Word.except ? foreignTo(topic) : Term.anyTopic | Term.anyNoun;
    if (clause.terms & newSubjects) return undefined;
    if (isException(clause, verdictOf(clause, undefined), topic)) return clause;
  }
  return undefined;
}

/** "Apart from the apex, the margins are clear". */
function openingException(clauses: readonly Clause[], index: number): Clause | undefined {
  const opener = clauses[0] as Clause;
  if (index === 0 || opener.joiner !== Word.except || !(opener.terms & Term.anyPlace))
    return undefined;
  const isInvolved = (clause: Clause): boolean =>
    (verdictOf(clause, undefined) ?? 'present') === 'present';
  return clauses.slice(0, index).every(isInvolved) ? opener : undefined;
}

function indexOfTopic(clauses: readonly Clause[], topic: Cue): number {
  for (let index = 0; index < clauses.length; index++) {
    const clause = clauses[index] as Clause;
    if (shareKind(clause, topic) && clause.cues.includes(topic)) return index;
  }
  return -1;
}

/** What a sentence says of a topic among its cues. */
export function judgeSentence(sentence: Wording, topic: Cue): Judgement | undefined {
  const clauses = splitClauses(sentence);
  const index = indexOfTopic(clauses, topic);
  const judgement = index < 0 ? undefined : judgeClause(clauses, index, topic);
  if (clauses.length === 1 || judgement?.verdict !== 'absent') return judgement;
  const exception = exceptionAfter(clauses, index, topic) ?? openingException(clauses, index);
  return exception
    ? { verdict: 'present', said: toWording([topic, ...exception.cues]) }
    : judgement;
}
