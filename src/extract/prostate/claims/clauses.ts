// A statement's clauses.
import { cueAt, recast, toWording, type Cue, type Wording } from '../report/cues.ts';
import { NONE, Term, Word } from '../report/kinds.ts';

export interface Clause extends Wording {
  /** The word or mark before the clause, if any; "without" is also the first of its cues. */
  readonly joiner: Word;
}

const SUBJECT = Term.anyPlace | Term.anyTopic;

/** "Extraprostatic extension (EPE)" adds nothing. */
function addsTo(ordered: readonly Cue[], bracketed: readonly Cue[]): boolean {
  if (bracketed.length === 1) return false;
  const said = toWording(ordered);
  const { terms, words, hints } = toWording(bracketed.slice(1));
  return ((terms & ~said.terms) | (words & ~said.words) | (hints & ~said.hints)) !== 0;
}

/** Brackets interrupt a clause, so their words are read after it: "extends (1 mm) to the margin". */
function withBracketsLast(cues: readonly Cue[]): readonly Cue[] {
  const ordered: Cue[] = [];
  let asides: Cue[] = [];
  let bracketed: Cue[] | undefined;
  for (let index = 0; index < cues.length; index++) {
    const cue = cues[index] as Cue;
    if (cue.words & Word.open) bracketed ??= [];
    if (!bracketed) {
      if (cue.words & Word.but) ordered.push(...asides.splice(0));
      ordered.push(cue);
    } else if (cue.words & Word.close) {
      if (addsTo(ordered, bracketed)) asides = asides.concat(bracketed);
      bracketed = undefined;
    } else {
      bracketed.push(cue);
    }
  }
  return asides.length === 0 && !bracketed ? ordered : ordered.concat(asides, bracketed ?? []);
}

/** "Apex negative base positive" lists two results. */
function withLostCommas(cues: readonly Cue[]): readonly Cue[] {
  return cues.flatMap((cue, index) => {
    const followsResult =
      cueAt(cues, index - 2).terms & SUBJECT && cueAt(cues, index - 1).words & Word.anyResult;
    if (!followsResult || !(cue.terms & SUBJECT)) return cue;
    const next = cues.slice(index).find(({ terms }) => !(terms & SUBJECT));
    return next && next.words & Word.anyResult ? [recast(cue, Word.comma), cue] : cue;
  });
}

function toClause(joiner: Word, { terms, words, hints, cues, first }: Wording): Clause {
  return { terms, words, hints, cues, first, joiner };
}

function splitAtJoiners(cues: readonly Cue[]): Clause[] {
  const clauses: Clause[] = [];
  let current: Cue[] = [];
  let joiner = NONE;
  for (let index = 0; index < cues.length; index++) {
    const cue = cues[index] as Cue;
    if (!(cue.words & Word.anyJoiner)) {
      current.push(cue);
      continue;
    }
    const own = cue.words === Word.close ? Word.comma : cue.words;
    if (current.length > 0) {
      clauses.push(toClause(joiner, toWording(current)));
      current = [];
      joiner = own;
    } else if (!(joiner & ~Word.comma) || !(own & Word.anyListJoiner)) {
      // Of two joiners together, as in ", but", the stronger holds.
      joiner = own;
    }
    if (own === Word.without) current.push(recast(cue, Word.negation));
  }
  if (current.length > 0) clauses.push(toClause(joiner, toWording(current)));
  return clauses;
}

export function splitClauses(wording: Wording): Clause[] {
  const { words, first } = wording;
  const mayLackCommas = words & Word.clear && words & Word.involved && first.terms & SUBJECT;
  if (!mayLackCommas && !(words & Word.anyJoiner))
    return wording.cues.length > 0 ? [toClause(NONE, wording)] : [];
  const cues = mayLackCommas ? withLostCommas(wording.cues) : wording.cues;
  return splitAtJoiners(words & Word.open ? withBracketsLast(cues) : cues);
}
