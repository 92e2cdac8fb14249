import { allMatches, anyOf, endOf, everywhere, phrase, words } from './patterns.ts';
import type { Span } from './span.ts';

/** The words from a negating cue up to the thing denied. */
export interface Negation extends Span {
  /** Whether it covers the whole past: "never", "no history of". */
  readonly lifelong: boolean;
}

const LONGEST_LIST = 200;

/** Typists drop spaces: "patientdenies", "nohistory". "Whenever" and "nevertheless" deny nothing. */
const RUN_TOGETHER = /denie[sd]|(?<!whe)never(?!the)|\bno(?=history|hx|tobac|smoking)/;

const CUE = everywhere(
  phrase`${words(
    /no|not|never|nil|nor|neither|non|without|w\/o|den(?:y|ies|ied|ying)|neg(?:ative)?|absence of/,
    /(?:do|does|did|has|have|had|is|was) ?n'?t|abstains from|avoids|free of/,
  )}|${RUN_TOGETHER}|\( ?- ?\)|[ø∅]`,
);

/** Words that begin a new statement, so that a denial before them does not reach past. */
const NEW_STATEMENT = phrase`${words(
  /but|however|although|though|except|apart|aside|besides|other than|despite|because|since|until|after|when|while|who|which/,
  /he|she|they|i|patient|pt|is|was|are|has|does|did|uses|drinks|smokes|works|lives|takes/,
  /admits?|endorses?|reports?|positive|yes|continues|still|only|just|some|occasional(?:ly)?|social|rare|heavy|daily/,
)}|[;:+]|\s-\s|\S-\s`;
/** "Denies that she has", "nor does he" and "never drinks or" keep the denial going. */
const CONTINUATION = phrase`^ ${anyOf(
  /(?:his|her) \w+ (?:has|is)/,
  /(?:that )?(?:he|she|they) (?:is|was|has|had|does)?/,
  /(?:does|did|has|is) (?:he|she|the patient)/,
  /(?:drinks|smokes|uses)(?=[\w\s,]* n?or )/,
)}`;
const LIFELONG = words(/never|ever|history|hx|h\/o|past|prior|previous|former|lifetime/);

/** The denial that governs the word at `index` of a lower-case sentence, across any list. */
export function negationOf(sentence: string, index: number): Negation | undefined {
  const from = Math.max(0, index - LONGEST_LIST);
  const cues = allMatches(CUE, sentence.slice(from, index));
  const cue = cues.at(-1);
  if (!cue) return undefined;
  const gap = sentence.slice(from + endOf(cue), index).replace(CONTINUATION, '');
  if (NEW_STATEMENT.test(gap)) return undefined;
  const start = from + cue.index;
  return { start, end: index, lifelong: LIFELONG.test(sentence.slice(start, index)) };
}
