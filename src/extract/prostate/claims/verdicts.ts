// The verdict that a clause's own words give.
import { between, cueAt, firstWord, toWording, type Cue, type Wording } from '../report/cues.ts';
import { shareKind, Term, Word, type Kinds } from '../report/kinds.ts';
import type { Clause } from './clauses.ts';

/** `benign`: only benign tissue is named. `near`: tumour comes close. */
export type Verdict =
  'present' | 'absent' | 'benign' | 'near' | 'doubtful' | 'unsampled' | 'unstated';

/** Topics that also name a margin's site, as in "Bladder neck: negative". */
export const MARGIN_SITES = Term.bladderNeck | Term.vesicle | Term.ink | Term.fat;
const REACH = Word.near | Word.involved;

/** In an answer, "positive under 1 mm" is involved, but "tumour present within 1 mm" is not. */
function answerStopsShort(answer: Wording): boolean {
  const opener = firstWord(answer, Word.anyVerdict)?.words;
  if (opener === Word.near || answer.terms & Term.anyCancer) return true;
  return opener === Word.involved && (answer.words & Word.anyPlacing) !== 0;
}

/** "Tumour near the apex is present at the ink". */
function arrives(cues: readonly Cue[]): boolean {
  return cues.some(
    ({ terms, words }, index) =>
      (words & Word.present || terms & Term.tumour) && cueAt(cues, index + 1).words & Word.at,
  );
}

/** "Extends to within 1 mm of the margin" stops short; "within the apex extends to the margin" does not. */
function stopsShort({ cues }: Wording, topic: Cue): boolean {
  const before = between(cues, 0, topic.start);
  if (before.words & REACH) {
    const reach = before.cues.slice(before.cues.findLastIndex(({ words }) => words & REACH));
    return cueAt(reach, 0).words === Word.near && !arrives(reach);
  }
  if (topic.terms & Term.extension) return false;
  if (before.words & Word.anyPlacing && before.terms & Term.anyCancer) return false;
  const after = toWording(cues.slice(cues.findIndex(({ words }) => words & REACH)));
  // "The margin close to the base is involved".
  const isPlaced = after.terms & Term.anyPlace && after.words & Word.involved;
  return after.first.words === Word.near && !isPlaced;
}

export function verdictOf(wording: Wording, topic: Cue | undefined): Verdict | undefined {
  const { words } = wording;
  if (!(words & Word.anyVerdict)) return undefined;
  if (words & Word.unsampled) return 'unsampled';
  if (words & Word.unstated) return 'unstated';
  if (words & Word.doubt) return 'doubtful';
  if (words & Word.anyDenial) return 'absent';
  if (words & Word.benign && !(wording.terms & Term.anyCancer)) return 'benign';
  if (words & Word.near && (topic ? stopsShort(wording, topic) : answerStopsShort(wording)))
    return 'near';
  return words & (Word.involved | Word.present) ? 'present' : undefined;
}

/** "The vesicles are present" says that they were removed, and nothing of tumour. */
export function isMerelyThere(verdict: Verdict | undefined, { terms, words }: Kinds): boolean {
  return verdict === 'present' && !(words & Word.involved) && !(terms & Term.anyNoun);
}

/** One involved side or site outweighs the clear ones beside it. */
export function isException(clause: Clause, verdict: Verdict | undefined, topic: Cue): boolean {
  if (clause.joiner === Word.except) return verdict === undefined || verdict === 'present';
  if (verdict !== 'present' || !(clause.words & Word.involved)) return false;
  if (clause.terms & (Term.anyPlace | Term.bladderNeck) || topic.terms & Term.node) return true;
  return shareKind(clause, topic);
}

/** The topics that would change the subject. */
export function foreignTo({ terms }: Cue): Term {
  return Term.anyTopic & ~(terms & Term.margin ? terms | MARGIN_SITES : terms);
}
