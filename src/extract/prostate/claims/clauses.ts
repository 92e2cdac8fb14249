// A statement's clauses, and the verdict that each one's own words give.
import { has, hasRole, recast, SENSE, type Cue, type Kind } from '../report/cues.ts';

/** `benign`: only benign tissue is named. `near`: tumour comes close. */
export type Verdict =
  'present' | 'absent' | 'benign' | 'near' | 'doubtful' | 'unsampled' | 'unstated';

export interface Clause {
  /** The word or mark before the clause; "without" is also the first of its cues. */
  readonly joiner: Kind | undefined;
  readonly cues: readonly Cue[];
}

export function isListJoiner(kind: Kind | undefined): boolean {
  return kind === 'comma' || kind === 'and';
}

/** Brackets interrupt a clause, so their words are read after it: "extends (1 mm) to the margin". */
function withBracketsLast(cues: readonly Cue[]): readonly Cue[] {
  if (!has(cues, 'open')) return cues;
  const ordered: Cue[] = [];
  const asides: Cue[] = [];
  let bracketed: Cue[] | undefined;
  for (const cue of cues) {
    if (cue.kind === 'open') bracketed ??= [];
    if (!bracketed) {
      if (cue.kind === 'but' && asides.length > 0) ordered.push(...asides.splice(0));
      ordered.push(cue);
    } else if (cue.kind === 'close') {
      // "Extraprostatic extension (EPE)" adds nothing.
      if (bracketed.slice(1).some(({ kind }) => !has(ordered, kind))) asides.push(...bracketed);
      bracketed = undefined;
    } else {
      bracketed.push(cue);
    }
  }
  ordered.push(...asides, ...(bracketed ?? []));
  return ordered;
}

const isResult = ({ kind }: Cue): boolean => kind === 'clear' || kind === 'involved';
const isSubject = ({ role }: Cue): boolean => role === 'place' || role === 'topic';

/** "Apex negative base positive" lists two results. */
function withLostCommas(cues: readonly Cue[]): readonly Cue[] {
  if (!has(cues, 'clear') || !has(cues, 'involved') || !isSubject(cues[0] as Cue)) return cues;
  return cues.flatMap((cue, index) => {
    const [subject, result] = [cues[index - 2], cues[index - 1]];
    if (!subject || !result || !isSubject(subject) || !isResult(result) || !isSubject(cue))
      return cue;
    const next = cues.slice(index).find((later) => !isSubject(later));
    return next && isResult(next) ? [recast(cue, SENSE.comma), cue] : cue;
  });
}

export function splitClauses(written: readonly Cue[]): Clause[] {
  const cues = withLostCommas(written);
  if (!hasRole(cues, 'joiner')) return cues.length > 0 ? [{ joiner: undefined, cues }] : [];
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
      // Of two joiners together, as in ", but", the stronger holds.
      joiner = kind;
    }
    if (kind === 'without') current.push(recast(cue, SENSE.negation));
  }
  if (current.length > 0) clauses.push({ joiner, cues: current });
  return clauses;
}

export function namesTumour(cues: readonly Cue[]): boolean {
  return has(cues, 'tumour') || has(cues, 'metastasis');
}

const isReach = ({ kind }: Cue): boolean => kind === 'near' || kind === 'involved';

/** In an answer, "positive under 1 mm" is involved, but "tumour present within 1 mm" is not. */
function answerStopsShort(cues: readonly Cue[]): boolean {
  const opener = cues.find(({ role }) => role === 'verdict')?.kind;
  return opener === 'near' || namesTumour(cues) || (opener === 'involved' && has(cues, 'at'));
}

/** "Tumour near the apex is present at the ink". */
function arrives(cues: readonly Cue[]): boolean {
  return cues.some(({ kind }, index) => {
    const next = cues[index + 1];
    return (
      (kind === 'present' || kind === 'tumour') && next?.kind === 'at' && next.role !== 'direction'
    );
  });
}

/** "Extends to within 1 mm of the margin" stops short; "within the apex extends to the margin" does not. */
function stopsShort(cues: readonly Cue[], topic: Cue): boolean {
  const before = cues.filter(({ start }) => start < topic.start);
  const lastReach = before.findLast(isReach);
  if (lastReach)
    return lastReach.kind === 'near' && !arrives(before.slice(before.indexOf(lastReach)));
  if (topic.kind === 'extension') return false;
  if (has(before, 'at') && namesTumour(before)) return false;
  const after = cues.slice(cues.findIndex(isReach));
  // "The margin close to the base is involved".
  return after[0]?.kind === 'near' && !(hasRole(after, 'place') && has(after, 'involved'));
}

export function verdictOf(cues: readonly Cue[], topic?: Cue): Verdict | undefined {
  if (!hasRole(cues, 'verdict')) return undefined;
  if (has(cues, 'unsampled')) return 'unsampled';
  if (has(cues, 'unstated')) return 'unstated';
  if (has(cues, 'doubt')) return 'doubtful';
  if (has(cues, 'negation') || has(cues, 'clear')) return 'absent';
  if (has(cues, 'benign') && !namesTumour(cues)) return 'benign';
  if (has(cues, 'near') && (topic ? stopsShort(cues, topic) : answerStopsShort(cues)))
    return 'near';
  return has(cues, 'involved') || has(cues, 'present') ? 'present' : undefined;
}

/** "The vesicles are present" says that they were removed, and nothing of tumour. */
export function isMerelyThere(verdict: Verdict | undefined, cues: readonly Cue[]): boolean {
  return verdict === 'present' && !has(cues, 'involved') && !hasRole(cues, 'noun');
}

/** One involved side or site outweighs the clear ones beside it. */
export function isException(
  { joiner, cues }: Clause,
  verdict: Verdict | undefined,
  topic: Cue,
): boolean {
  if (joiner === 'except') return verdict === undefined || verdict === 'present';
  const isPlaced =
    hasRole(cues, 'place') ||
    has(cues, 'bladderNeck') ||
    has(cues, topic.kind) ||
    topic.kind === 'node';
  return verdict === 'present' && has(cues, 'involved') && isPlaced;
}

/** Topics that also name a margin's site, as in "Bladder neck: negative". */
export const MARGIN_SITES: readonly Kind[] = ['bladderNeck', 'vesicle', 'ink', 'fat'];

export function isForeignTopic({ role, kind }: Cue, topic: Cue): boolean {
  if (role !== 'topic' || kind === topic.kind) return false;
  return topic.kind !== 'margin' || !MARGIN_SITES.includes(kind);
}
