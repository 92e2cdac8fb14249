// Answers too short to be words of the lexicon: "Y", "N", "+ve", and a count of positive margins.
import { has, holdsAt, recast, SENSE, type Cue } from '../report/cues.ts';
import type { Passage } from '../report/report.ts';
import { answerOf } from '../report/statements.ts';

const ENDS = String.raw`(?= {0,8}(?:[.,;(\r\n]|$))`;
const YES = new RegExp(String.raw` {0,40}(?:Y${ENDS}|\+ ?ve\b)`, 'iy');
const NO = new RegExp(String.raw` {0,40}(?:N${ENDS}|- ?ve\b)`, 'iy');
/** "Margin involvement: limited (<3 mm)". */
const EXTENT = / {0,40}(?:limited(?! by)|[<>≥] ?\d{1,2} ?mm(?! (?:from|to|away)))/iy;
const SOME = new RegExp(` {0,40}[1-9]${ENDS}`, 'y');
const ZERO = new RegExp(String.raw` {0,40}0${ENDS}(?!\.\d)`, 'y');

/** A field's answer, with a cue for the shorthand that it opens with. */
export function withShorthand(text: string, passage: Passage, topic: Cue): readonly Cue[] {
  const { cues, label = [] } = passage;
  const answer = answerOf(passage);
  const colon = cues[label.length];
  if (!colon || topic.kind === 'node') return answer;
  const asksHowMuch = has(label, 'invasion') && holdsAt(EXTENT, text, colon.end);
  if (asksHowMuch) return [recast(colon, SENSE.present)];
  if (answer[0]?.role === 'verdict') return answer;
  const counts =
    topic.kind === 'margin' &&
    has(label, 'involved') &&
    !/\.\d/.test(text.slice(colon.end, passage.end));
  if (holdsAt(YES, text, colon.end) || (counts && holdsAt(SOME, text, colon.end))) {
    return [recast(colon, SENSE.present)];
  }
  const isNo = holdsAt(NO, text, colon.end) || (counts && holdsAt(ZERO, text, colon.end));
  return isNo ? [recast(colon, SENSE.negation)] : answer;
}
