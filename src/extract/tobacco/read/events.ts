import { findDates } from '../../../text/dates.ts';
import { anyOf, phrase } from '../../../text/patterns.ts';
import { sentenceStart } from '../../../text/sentences.ts';
import type { Statement } from '../facts.ts';
import { wordsOf, type Piece } from './piece.ts';
import { toLowerCase } from './tidy.ts';

const POINTS_BACK = phrase`\b${anyOf(
  /since(?: then| that time)?/,
  /(?<=(?:quit|stopped|smoking) )then/,
  /at (?:that|the) (?:time|point)/,
)}\W*$|^\W*(?:at )?which (?:time|point)\b`;
/** "After her stroke in 2018, she quit". */
const OPENS_WITH_EVENT = phrase`^\W*(?:after|following) [^,]{1,60} in [^,]{4,20},$`;
const REACH = 120;

/**
 * "Bypass in 2018, and has not smoked since": the quit takes the one date that stands before it in
 * its sentence or, if it opens that, in the sentence before.
 */
export function quitAtEvent(
  note: string,
  clause: Piece,
  sentence: Piece,
  today: string | undefined,
): Statement | undefined {
  const opening = sentence.text.slice(0, clause.start - sentence.start);
  if (!POINTS_BACK.test(clause.text) && !OPENS_WITH_EVENT.test(opening)) return undefined;
  const floor = Math.max(0, clause.start - REACH);
  const lead = note.slice(floor, clause.start).replace(/[\s,.]+$/, '');
  const from = sentenceStart(note, floor + lead.length - 1, floor);
  const [event, other] = findDates(toLowerCase(note.slice(from, clause.start)), today);
  if (!event?.date || other) return undefined;
  const span = { start: from + event.start, end: wordsOf(clause).end };
  return { kind: 'quit', date: event.date, span };
}
