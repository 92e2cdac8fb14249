// What one statement says of one topic: "negative for extension and vesicle invasion, but
// carcinoma reaches the ink" holds three answers.
import { has, hasRole, type Cue, type Kind } from './cues.ts';

/** `benign`: only benign tissue is named. `near`: tumour comes close. */
export type Verdict =
  'present' | 'absent' | 'benign' | 'near' | 'doubtful' | 'unsampled' | 'unstated';

export interface Clause {
  /** The word or mark before the clause; "without" is also the first of its cues. */
  readonly joiner: Kind | undefined;
  readonly cues: readonly Cue[];
}

/** Brackets interrupt a clause, so their words are read after it: "extends (1 mm) to the margin". */
function withBracketsLast(cues: readonly Cue[]): readonly Cue[] {
  if (!has(cues, 'open')) return cues;
  const ordered: Cue[] = [];
  let asides: Cue[] = [];
  for (let index = 0; index < cues.length; index++) {
    const cue = cues[index] as Cue;
    const close =
      cue.kind === 'open'
        ? cues.findIndex((other, at) => at > index && other.kind === 'close')
        : -1;
    if (close >= 0) {
      const inside = cues.slice(index + 1, close);
      const onlyRepeats = inside.every(({ kind }) => has(ordered, kind) && kind !== 'colon');
      if (!onlyRepeats) asides.push(cue, ...inside);
      index = close;
      continue;
    }
    if (cue.kind === 'but' && asides.length > 0) {
      ordered.push(...asides);
      asides = [];
    }
    ordered.push(cue);
  }
  return ordered.concat(asides);
}

export function splitClauses(cues: readonly Cue[]): Clause[] {
  const clauses: Clause[] = [];
  let current: Cue[] = [];
  let joiner: Kind | undefined;
  for (const cue of withBracketsLast(cues)) {
    if (cue.role !== 'joiner') {
      current.push(cue);
      continue;
    }
    const kind = cue.kind === 'close' ? 'comma' : cue.kind;
    if (current.length > 0) {
      clauses.push({ joiner, cues: current });
      current = [];
      joiner = kind;
    } else if (joiner === undefined || joiner === 'comma' || !isListJoiner(kind)) {
      joiner = kind;
    }
    if (kind === 'without')
      current.push({ role: 'verdict', kind: 'negation', start: cue.start, end: cue.end });
  }
  if (current.length > 0) clauses.push({ joiner, cues: current });
  return clauses;
}

function isListJoiner(kind: Kind | undefined): boolean {
  return kind === 'comma' || kind === 'and';
}

function namesTumour(cues: readonly Cue[]): boolean {
  return has(cues, 'tumour') || has(cues, 'metastasis');
}

/** "Extends to within 1 mm of the margin" is near; "within the apex extends to the margin" is not. */
function stopsShort(cues: readonly Cue[], topic: Cue | undefined): boolean {
  if (!has(cues, 'near')) return false;
  const isReach = ({ kind }: Cue): boolean => kind === 'near' || kind === 'involved';
  if (!topic) {
    // "Positive, under 1 mm" is involved; "present within 1 mm" is not.
    const opener = cues.find(({ role }) => role === 'verdict');
    return (
      opener?.kind === 'near' ||
      namesTumour(cues) ||
      (opener?.kind === 'involved' && has(cues, 'at'))
    );
  }
  const before = cues.filter(({ start }) => start < topic.start);
  const lastReach = before.findLast(isReach);
  if (lastReach) return lastReach.kind === 'near';
  if (has(before, 'at') && namesTumour(before)) return false;
  // "The margin close to the base is involved".
  return !cues.some(
    ({ role, start }) => role === 'place' && start > (cues.find(isReach)?.start ?? 0),
  ) || !has(cues, 'involved')
    ? cues.find(isReach)?.kind === 'near'
    : false;
}

/** The verdict that a clause's own words give. */
export function verdictOf(cues: readonly Cue[], topic?: Cue): Verdict | undefined {
  if (!hasRole(cues, 'verdict')) return undefined;
  if (has(cues, 'unsampled')) return 'unsampled';
  if (has(cues, 'unstated')) return 'unstated';
  if (has(cues, 'doubt')) return 'doubtful';
  if (has(cues, 'negation') || has(cues, 'clear')) return 'absent';
  if (has(cues, 'benign') && !namesTumour(cues)) return 'benign';
  if (stopsShort(cues, topic)) return 'near';
  return has(cues, 'involved') || has(cues, 'present') ? 'present' : undefined;
}

const isTopic = ({ role }: Cue): boolean => role === 'topic';
const isVerdict = ({ role }: Cue): boolean => role === 'verdict';

/** "Negative for A, B and C" or "invades A and B": the verdict comes first and carries on. */
function leads({ cues }: Clause): boolean {
  const topic = cues.findIndex(isTopic);
  const verdict = cues.findIndex(isVerdict);
  if (topic < 0) return true;
  // In "no extension is seen" the clause is complete, and in "focal extension" nothing carries.
  const closes = cues.findLastIndex(isVerdict) > topic;
  return verdict < topic && !closes && (cues[verdict]?.kind !== 'present' || namesTumour(cues));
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
    if (!isSameTopic && !isListJoiner(clause.joiner)) return undefined;
    if (isSameTopic && clause.joiner === 'with' && namesTumour(clause.cues)) return clause;
    if (!hasRole(clause.cues, 'verdict')) continue;
    return isSameTopic || trails(clause) ? clause : undefined;
  }
  return undefined;
}

/** "Extension" and "vesicle invasion" assert themselves; "vesicle" alone does not. */
function assertsItself({ cues }: Clause, topic: Cue): boolean {
  if (topic.kind === 'extension' || topic.kind === 'confined' || has(cues, 'invasion')) return true;
  if (topic.kind === 'node' && has(cues, 'metastasis')) return true;
  return namesTumour(cues) && cues.some(({ kind, start }) => kind === 'at' && start < topic.start);
}

/** The clause whose verdict holds for a clause that has none of its own. */
function lenderTo(clauses: readonly Clause[], index: number, topic: Cue): Clause | undefined {
  const own = clauses[index] as Clause;
  const leading = leadingClause(clauses, index);
  const trailing = trailingClause(clauses, index);
  if (!trailing) return leading;
  const hasOwnTopic = hasRole(trailing.cues, 'topic');
  // "With extension, margins clear" is two findings; "extension and invasion are absent" is one.
  if (assertsItself(own, topic) && hasOwnTopic) {
    const isAlike = trailing.cues.some(
      ({ kind }) => kind === 'invasion' || kind === topic.kind || kind === 'extension',
    );
    const isRestated = has(trailing.cues, topic.kind);
    if (!isRestated && (!isAlike || trailing.joiner !== 'and' || own.joiner === 'with'))
      return leading;
  }
  if (!leading) return trailing;
  return own.joiner === 'comma' && (trailing.joiner === 'and' || !hasOwnTopic) ? trailing : leading;
}

export interface Judgement {
  readonly verdict: Verdict;
  /** The cues of the clauses that gave the verdict, in order. */
  readonly cues: readonly Cue[];
}

/** What the clauses say of a topic among their cues. */
export function judge(clauses: readonly Clause[], topic: Cue): Judgement | undefined {
  const index = clauses.findIndex(({ cues }) => cues.includes(topic));
  const own = clauses[index];
  if (!own) return undefined;
  const isAsserted = assertsItself(own, topic);
  const ownVerdict = verdictOf(own.cues, topic);
  if (ownVerdict && (isAsserted || !isMerelyThere(ownVerdict, own.cues))) {
    return { verdict: ownVerdict, cues: own.cues };
  }
  const lender = lenderTo(clauses, index, topic);
  const verdict =
    lender && (verdictOf(lender.cues, topic) ?? (lender.joiner === 'with' ? 'present' : undefined));
  if (!lender || !verdict) return isAsserted ? { verdict: 'present', cues: own.cues } : undefined;
  const other = clauses.indexOf(lender);
  const cues = clauses
    .slice(Math.min(index, other), Math.max(index, other) + 1)
    .flatMap((clause) => clause.cues);
  return !isAsserted && isMerelyThere(verdict, cues) ? undefined : { verdict, cues };
}

/** "The vesicles are present" says that they were removed, and nothing of tumour. */
export function isMerelyThere(verdict: Verdict, cues: readonly Cue[]): boolean {
  return verdict === 'present' && !has(cues, 'involved') && !hasRole(cues, 'noun');
}
