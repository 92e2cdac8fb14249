import { lengthAgo } from '../../../text/moments.ts';
import type { WrittenAmount, WrittenLength } from '../../../text/numbers.ts';
import { phrase, words } from '../../../text/patterns.ts';
import type { Statement } from '../facts.ts';
import { isAboutSmoking, isNeutral, type Clause } from './binding.ts';
import { locate } from './piece.ts';
import type { Turn } from './quitting.ts';

const UNTIL_TODAY = words(/past|last|now|has|have|since|x|been|remains?/);
const FOR = phrase`\b(?:for|x|times)(?: (?:the|past|last|a|total|of))* ?$`;
const UNCLEAR_LENGTH = 'The years may be those of smoking or those since quitting.';

/** "67 y M" and "55y smoker" give the patient's age. */
function isAge(length: string, before: string, after: string): boolean {
  if (/^ (?:m|f|(?:fe)?male|(?:wo)?man)\b/.test(after)) return true;
  return length.endsWith('y') && !/\w\w/.test(before) && /^ (?:\w+[-\s])?smoker/.test(after);
}

/** A length of time, as years of smoking, a break, or the time since quitting. */
export function readLength(
  clause: Clause,
  length: WrittenLength,
  turn: Turn | undefined,
  today: string | undefined,
): Statement | undefined {
  const { amount, start, end } = length;
  const before = clause.text.slice(0, start);
  const after = clause.text.slice(end);
  if (
    /^[-\s]*(?:old|of age|later|after|before (?:his|her|the)|prior to)/.test(after) ||
    (/\b(?:every|per|within|once|twice|times)\s$/.test(before) && length.unit !== 'y')
  )
    return undefined;
  if (isAge(clause.text.slice(start, end), before, after)) return undefined;
  const sinceTurn = turn ? clause.text.slice(turn.end, start) : '';
  const isOfSmoking =
    /\b(?:after|following|smoked)\b|(?:ppd|day) ?(?:x|for)? ?$/.test(sinceTurn) ||
    /^ (?:of )?(?:smok|tob|hist)(?!\w*[-\s]?(?:free|cessation|abstin))/.test(after);
  if (turn && !isOfSmoking) {
    const span = locate(clause, {
      start: Math.min(turn.start, start),
      end: Math.max(turn.end, end),
    });
    if (turn.kind === 'break') return { kind: 'break', amount, span };
    if (turn.kind !== 'quit' && turn.kind !== 'abstinence' && turn.kind !== 'last')
      return undefined;
    if (!isNeutral(sinceTurn) || /\bat\b/.test(sinceTurn.replace(/at least/, ''))) return undefined;
    return { kind: 'quit', date: lengthAgo(length, today), lasted: amount, span };
  }
  const isRate = /^an?\s/.test(clause.text.slice(start)) && !FOR.test(before);
  if (isRate || length.unit === 'd' || length.unit === 'w' || length.shorthand) return undefined;
  if (!isAboutSmoking(clause, length) || /\b(?:in|within)(?: the (?:last|past))? $/.test(before))
    return undefined;
  const lead = FOR.exec(before);
  const span = locate(clause, { start: lead?.index ?? start, end });
  const exSmoker =
    /\b(?:ex|reformed)[-\s]*smoker\W*(?:for|of|x)?(?: the (?:last|past))?\s*$|\bformer smoker for the (?:last|past) $/.exec(
      before,
    );
  if (exSmoker) {
    const whole = locate(clause, { start: exSmoker.index, end });
    const doubt =
      UNTIL_TODAY.test(before) || after.includes('standing') ? {} : { doubt: UNCLEAR_LENGTH };
    return { kind: 'quit', date: lengthAgo(length, today), lasted: amount, ...doubt, span: whole };
  }
  const tied = /\b(?:done so|done this|(?:has|have)(?: been)? for)\b/.test(
    before + clause.text.slice(start, start + 1),
  );
  return {
    kind: 'duration',
    amount,
    tied,
    further: /\b(?:then|another|further|additional|next)\b/.test(before),
    untilNow: /\b(?:past|last) $/.test(before),
    span,
  };
}

/** "Smoked for 40 years, heavily for the first 20". */
export function asBareYears(
  { text, sentence }: Clause,
  written: WrittenAmount,
): WrittenLength | undefined {
  const isPart = /\bfor (?:the (?:first|last|past|next|other)|another) $/.test(
    text.slice(0, written.start),
  );
  // "1 ppd x 30".
  const followsRate = /(?:ppd|day) ?x ?\d\d?$/.test(text.slice(0, written.end));
  const isShare = /^ of the (?:last|past) \w+ years/.test(text.slice(written.end));
  const isBare =
    isShare ||
    ((isPart || followsRate) &&
      /^(?: of (?:those|them))?(?:\W*$|,? (?:it|s?he|i)\b)/.test(text.slice(written.end)));
  return isBare && (followsRate || sentence.includes('years'))
    ? { ...written, unit: 'y', shorthand: false }
    : undefined;
}
