// Answers too short to be words of the lexicon: "Y", "N", "+ve", and a count of positive margins.
import { holdsAt } from '../../../text/patterns.ts';
import { recast, toWording, type Cue, type Wording } from '../report/cues.ts';
import { Term, Word } from '../report/kinds.ts';
import type { Label, Passage } from '../report/passage.ts';

const ENDS = String.raw`(?= {0,8}(?:[.,;(\r\n]|$))`;
const YES = new RegExp(String.raw` {0,40}(?:Y${ENDS}|\+ ?ve\b)`, 'iy');
const NO = new RegExp(String.raw` {0,40}(?:N${ENDS}|- ?ve\b)`, 'iy');
/** "Margin involvement: limited (<3 mm)". */
const EXTENT = / {0,40}(?:limited(?! by)|[<>] ?\d{1,2} ?mm(?! (?:from|to|away)))/iy;
const SOME = new RegExp(` {0,40}[1-9]${ENDS}`, 'y');
const ZERO = new RegExp(String.raw` {0,40}0${ENDS}(?!\.\d)`, 'y');

/** A field's answer, or else a cue for the shorthand that it opens with. */
export function withShorthand(text: string, field: Passage, answer: Wording, topic: Cue): Wording {
  const { terms, words, colon } = field.label as Label;
  if (topic.terms & Term.node) return answer;
  const asksHowMuch = terms & Term.invasion && holdsAt(EXTENT, text, colon.end);
  if (asksHowMuch) return toWording([recast(colon, Word.present)]);
  if (answer.first.words & Word.anyVerdict) return answer;
  const counts =
    topic.terms & Term.margin &&
    words & Word.involved &&
    !/\.\d/.test(text.slice(colon.end, field.end));
  if (holdsAt(YES, text, colon.end) || (counts && holdsAt(SOME, text, colon.end)))
    return toWording([recast(colon, Word.present)]);
  const isNo = holdsAt(NO, text, colon.end) || (counts && holdsAt(ZERO, text, colon.end));
  return isNo ? toWording([recast(colon, Word.negation)]) : answer;
}
