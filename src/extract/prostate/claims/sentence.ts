// What a sentence says of one topic. "Negative for extension and vesicle invasion, but carcinoma
// reaches the ink" holds three answers, and two of them share a verdict.
import { cuesOf, has, hasRole, indexOf, recast, SENSE, type Cue } from '../report/cues.ts';
import {
  isException,
  isForeignTopic,
  isListJoiner,
  isMerelyThere,
  namesTumour,
  splitClauses,
  verdictOf,
  type Clause,
  type Verdict,
} from './clauses.ts';

export interface Judgement {
  readonly verdict: Verdict;
  /** The cues of the clauses that gave the verdict. */
  readonly cues: readonly Cue[];
}

const isTopic = ({ role }: Cue): boolean => role === 'topic';
const isVerdict = ({ role }: Cue): boolean => role === 'verdict';

/** "Negative for A, B and C" or "invades A and B": the verdict comes first and carries on. */
function leads({ cues }: Clause): boolean {
  const topic = cues.findIndex(isTopic);
  if (topic < 0) return true;
  // "No extension is seen" is complete, and in "focal extension" nothing carries.
  if (cues.findLastIndex(isVerdict) > topic) return false;
  return cues.find(isVerdict)?.kind !== 'present' || namesTumour(cues);
}

/** "A, B and C are clear": the verdict comes last and reaches back. */
function trails({ cues }: Clause): boolean {
  const topic = cues.findIndex(isTopic);
  const verdict = cues.findIndex(isVerdict);
  return topic < 0 ? !has(cues, 'invasion') || verdict === 0 : topic < verdict;
}

function leadingClause(clauses: readonly Clause[], from: number): Clause | undefined {
  for (let index = from; index > 0 && isListJoiner(clauses[index]?.joiner); index--) {
    const clause = clauses[index - 1] as Clause;
    if (hasRole(clause.cues, 'verdict')) return leads(clause) ? clause : undefined;
  }
  return undefined;
}

function trailingClause(clauses: readonly Clause[], from: number): Clause | undefined {
  let isSameTopic = true;
  for (const clause of clauses.slice(from + 1)) {
    isSameTopic &&= !clause.cues.some((cue) => isTopic(cue) && cue.kind !== 'ink');
    if (clause.joiner === 'colon' && has(clause.cues, 'prostate')) return undefined;
    if (!isSameTopic && !isListJoiner(clause.joiner)) return undefined;
    if (isSameTopic && clause.joiner === 'with' && namesTumour(clause.cues)) return clause;
    if (hasRole(clause.cues, 'verdict')) return isSameTopic || trails(clause) ? clause : undefined;
  }
  return undefined;
}

/** "Extension" and "vesicle invasion" assert themselves; "vesicle" alone does not. */
function assertsItself({ cues }: Clause, topic: Cue): boolean {
  if (topic.kind === 'extension' || topic.kind === 'confined' || has(cues, 'invasion')) return true;
  if (topic.kind === 'node' && has(cues, 'metastasis')) return true;
  return namesTumour(cues) && cues.some(({ kind, start }) => kind === 'at' && start < topic.start);
}

/** "With extension, margins clear" is two findings; "extension and invasion are absent" is one. */
function standsApart(own: Clause, trailing: Clause, topic: Cue): boolean {
  const { cues, joiner } = trailing;
  if (!assertsItself(own, topic) || !hasRole(cues, 'topic') || has(cues, topic.kind)) return false;
  const isAlike =
    (has(cues, 'invasion') || has(cues, 'extension')) &&
    !(namesTumour(own.cues) && has(own.cues, 'at') && !has(own.cues, 'invasion'));
  return !isAlike || joiner !== 'and' || own.joiner === 'with';
}

/** The clause whose verdict holds for a clause that has none of its own. */
function lenderTo(clauses: readonly Clause[], index: number, topic: Cue): Clause | undefined {
  const own = clauses[index] as Clause;
  const leading = leadingClause(clauses, index);
  const trailing = trailingClause(clauses, index);
  if (!trailing || standsApart(own, trailing, topic)) return leading;
  if (!leading) return trailing;
  // "Invades fat, vesicles and margins clear" against "invades fat and vesicles, margins clear".
  const groupsWithTrailing = trailing.joiner === 'and' || !hasRole(trailing.cues, 'topic');
  return own.joiner === 'comma' && groupsWithTrailing ? trailing : leading;
}

/** "Tumour spares the vesicles but is present at the margin". */
function isOfEarlierTumour(clauses: readonly Clause[], index: number): boolean {
  const { cues, joiner } = clauses[index] as Clause;
  const isPlaced = cues[0]?.kind === 'present' && cues[1]?.kind === 'at';
  return isPlaced && joiner !== 'with' && index > 0 && namesTumour(clauses[0]?.cues ?? []);
}

/** In "carcinoma with no perineural invasion reaches the ink", the denial ends at the verb. */
function withOwnSubject(clauses: readonly Clause[], index: number, topic: Cue): readonly Cue[] {
  const { cues, joiner } = clauses[index] as Clause;
  const previous = index > 0 ? (clauses[index - 1] as Clause).cues : [];
  // "Carcinoma and benign glands reach the margin".
  if (
    joiner === 'and' &&
    cues[0]?.kind === 'benign' &&
    previous.every(({ kind }) => kind === 'tumour')
  )
    return [...previous, ...cues];
  const isAside = (joiner === 'with' || joiner === 'without') && cues[0]?.kind === 'negation';
  if (!isAside || !cues[1] || !isForeignTopic(cues[1], topic)) return cues;

  // "Metastasis without extranodal extension in one node".
  const isVerb = ({ kind }: Cue): boolean =>
    kind === 'involved' || (kind === 'at' && topic.kind === 'node');
  const verb = cues.find((cue) => isVerb(cue) && cue.start < topic.start);
  if (!verb || !namesTumour(previous) || verdictOf(previous) === 'absent') return cues;
  return [recast(verb, SENSE.involved), ...cues.slice(cues.indexOf(verb) + 1)];
}

/** "With invasion of the fat and of the right vesicle". */
function sharedInvasion(clauses: readonly Clause[], index: number): Judgement | undefined {
  const own = clauses[index] as Clause;
  if (hasRole(own.cues, 'verdict') || !isListJoiner(own.joiner)) return undefined;
  const opener = clauses
    .slice(0, index)
    .findLast(({ cues, joiner }) => hasRole(cues, 'noun') || !isListJoiner(joiner));
  const invasion = opener ? indexOf(opener.cues, 'invasion') : -1;
  if (!opener || invasion < 0 || opener.cues.findIndex(isTopic) < invasion) return undefined;
  const spanned = clauses.slice(clauses.indexOf(opener), index + 1);
  const cues = cuesOf(spanned);
  const isListed = spanned.slice(1).every(({ joiner }) => isListJoiner(joiner));
  const isOfGrowth = !has(cues, 'margin') && !has(cues, 'node') && !hasRole(cues, 'verdict');
  return isListed && isOfGrowth ? { verdict: 'present', cues } : undefined;
}

function judgeClause(clauses: readonly Clause[], index: number, topic: Cue): Judgement | undefined {
  const own = clauses[index] as Clause;
  const said = withOwnSubject(clauses, index, topic);
  const isAsserted = assertsItself(own, topic) || isOfEarlierTumour(clauses, index);
  const ownVerdict = verdictOf(said, topic);
  if (ownVerdict && (isAsserted || !isMerelyThere(ownVerdict, own.cues))) {
    return { verdict: ownVerdict, cues: said };
  }
  const lender = lenderTo(clauses, index, topic);
  if (!lender && isAsserted) return { verdict: 'present', cues: own.cues };
  if (!lender) return sharedInvasion(clauses, index);
  // A lender with no verdict of its own is "with tumour".
  const verdict = verdictOf(lender.cues, topic) ?? 'present';
  const other = clauses.indexOf(lender);
  const spanned = clauses.slice(Math.min(index, other), Math.max(index, other) + 1);
  const cues = cuesOf(spanned);
  return !isAsserted && isMerelyThere(verdict, cues) ? undefined : { verdict, cues };
}

/** "Clear except at the apex", "the left is free but the right is invaded". */
function exceptionAmong(later: readonly Clause[], topic: Cue): Clause | undefined {
  for (const clause of later) {
    const { cues, joiner } = clause;
    const isNewSubject = joiner !== 'except' && (hasRole(cues, 'topic') || hasRole(cues, 'noun'));
    if (isNewSubject || cues.some((cue) => isForeignTopic(cue, topic))) return undefined;
    if (isException(clause, verdictOf(cues), topic)) return clause;
  }
  return undefined;
}

/** "Apart from the apex, the margins are clear". */
function openingException(clauses: readonly Clause[], index: number): Clause | undefined {
  const opener = clauses[0] as Clause;
  if (index === 0 || opener.joiner !== 'except' || !hasRole(opener.cues, 'place')) return undefined;
  const isInvolved = ({ cues }: Clause): boolean => (verdictOf(cues) ?? 'present') === 'present';
  return clauses.slice(0, index).every(isInvolved) ? opener : undefined;
}

/** What the cues of a sentence say of a topic among them. */
export function judgeSentence(cues: readonly Cue[], topic: Cue): Judgement | undefined {
  const clauses = splitClauses(cues);
  const index = clauses.findIndex((clause) => clause.cues.includes(topic));
  const judgement = index < 0 ? undefined : judgeClause(clauses, index, topic);
  if (judgement?.verdict !== 'absent') return judgement;
  const exception =
    exceptionAmong(clauses.slice(index + 1), topic) ?? openingException(clauses, index);
  return exception ? { verdict: 'present', cues: [topic, ...exception.cues] } : judgement;
}
