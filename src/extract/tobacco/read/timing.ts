import { exactly } from '../../../text/amount.ts';
import { findMoments, overlaps, type Moment } from '../../../text/moments.ts';
import { asLength, type WrittenAmount } from '../../../text/numbers.ts';
import { phrase, words } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import type { Statement, TimeFact } from '../facts.ts';
import { isAboutSmoking, isNeutral, type Clause } from './binding.ts';
import { asBareYears, readLength } from './lengths.ts';
import { locate, within } from './piece.ts';
import type { Turn } from './quitting.ts';

export interface TimingContext {
  readonly amounts: readonly WrittenAmount[];
  /** The stretches of the clause that were read as rates and totals. */
  readonly measured: readonly Span[];
  /** The clause's own words of stopping and resuming, after any left undated by the clause before. */
  readonly turns: readonly Turn[];
  readonly today: string | undefined;
}

const DAY_LENGTH = 'YYYY-MM-DD'.length;
const SOME_WORDS = /(?: \S+){0,5}?/;
const STARTS = phrase`\b(?:since|from|between|start(?:ed|ing)?|beg[aiu]n(?:ning)?|onset|(?:took|picked) (?:it )?up|first)\b${SOME_WORDS} ?$`;
const ENDS = phrase`(?:\b(?:until|till?|through|thru|to)(?: (?:the|about|around|approximately|he|she|was))*|\b(?:until|up to (?=his|her|the))\S*(?: \S+){0,12}?|-) ?$`;
/** "It will be four years in June". */
const ANNIVERSARY = phrase`\b(?:will be|ll be|makes|marks) (?:\S+ ){1,2}(?:years?|months)\b(?! ago)`;
const CHANGES = words(/cut(?:ting)?|reduc\w+|decreas\w+|increas\w+|dropped|down to|went up/);
const AGE_SPAN = phrase`\b(?:(?:from|between) (?:the )?(?:ages? (?:of )?)?|ages )(\d\d) ?(?:-|to|and|until|till) ?(?:age )?(\d\d)\b(?! ?(?:a|per|/|cig|pack|p[py]))`;
const YEAR_SPAN = phrase`\bbetween ((?:19|20)\d\d) and ((?:19|20)\d\d)\b(?<!(?:start|beg[au]n).*)`;

function timeFact(kind: TimeFact['kind'], moment: Moment, span: Span): Statement {
  return { kind, date: moment.date, age: moment.age, span };
}

/** "From age 18 to 54" and "between 1980 and 1992" would otherwise be one uncertain time. */
function readSpan(clause: Clause): Statement[] {
  const match = AGE_SPAN.exec(clause.text) ?? YEAR_SPAN.exec(clause.text);
  if (!match) return [];
  const place = { start: match.index, end: match.index + match[0].length };
  const [from, to] = [Number(match[1]), Number(match[2])];
  if (from >= to || !isAboutSmoking(clause, place)) return [];
  const span = locate(clause, place);
  const at = (point: number): Omit<TimeFact, 'kind'> =>
    point < 100 ? { age: exactly(point) } : { date: { value: `${point}` } };
  return [
    { kind: 'start', ...at(from), span },
    { kind: 'end', ...at(to), span },
  ];
}

function readMoment(
  clause: Clause,
  moment: Moment,
  from: number,
  turn: Turn | undefined,
): Statement | undefined {
  const lead = clause.text.slice(from, moment.start);
  const isStart = STARTS.test(lead);
  if (ANNIVERSARY.test(lead)) return undefined;
  // "Two years after his stroke in 2010" dates only the stroke.
  if (
    /\b(?:years?|yrs?) (?:after|before|prior to)\b/.test(
      clause.text.slice(turn?.end ?? from, moment.start),
    )
  )
    return undefined;
  if (turn?.kind === 'abstinence' && !/since|\bas of/.test(lead)) return undefined;
  if (turn && !/\b(?:start|beg[aiu]n)/.test(clause.text.slice(turn.end, moment.start))) {
    if (turn.kind === 'intent' || turn.kind === 'refusal' || turn.kind === 'break')
      return undefined;
    const span = locate(clause, {
      start: Math.min(turn.start, moment.start),
      end: Math.max(turn.end, moment.end),
    });
    return timeFact(turn.kind === 'relapse' ? 'relapse' : 'quit', moment, span);
  }
  const cue = ENDS.exec(lead) ?? STARTS.exec(lead);
  const span = locate(clause, { start: cue ? from + cue.index : moment.start, end: moment.end });
  // In "until her stroke in 2017", the event between only dates the cue.
  const start = cue && /^(?:until|up to|since)/.test(cue[0]) ? from + cue.index : moment.start;
  const isBound = isAboutSmoking(clause, { start, end: moment.end });
  if (!isBound && !(from > 0 && isNeutral(lead))) return undefined;
  if (
    /\b(?:ex|former)[-\s]*(?:\w+ )?smoker\W*(?:since)?\W*$/.test(lead) &&
    // A form prints the day of its entry after the status.
    (lead.includes('since') || moment.date?.value.length !== DAY_LENGTH) &&
    !/^ ?(?:-|to)/.test(clause.text.slice(moment.end))
  ) {
    return timeFact(
      'quit',
      moment,
      locate(clause, { start: from + lead.search(/\b(?:ex|former)/), end: moment.end }),
    );
  }
  if ((ENDS.test(lead) && (from > 0 || !/-\s*$/.test(lead))) || (from > 0 && /^ and $/.test(lead)))
    return timeFact('end', moment, span);
  if (CHANGES.test(clause.text)) return timeFact('change', moment, span);
  if (isStart || /^ ?(?:-|to|until) ?(?:\d|present|now)/.test(clause.text.slice(moment.end)))
    return timeFact('start', moment, span);
  // "Smoked 15 years ago" dates the last of it.
  const isLastSmoked = /\bsmoked\W*$/.test(lead) && clause.text.endsWith('ago', moment.end);
  return isLastSmoked ? timeFact('end', moment, span) : undefined;
}

/** The turn that a time belongs to: the last before it or, in "In 2010 he quit", the first after. */
function turnFor(clause: Clause, turns: readonly Turn[], place: Span): Turn | undefined {
  const earlier = turns.findLast(({ start }) => start <= place.start);
  const later = turns[0];
  if (earlier || !later) return earlier;
  const gap = clause.text.slice(place.end, later.start);
  const lead = clause.text.slice(0, place.start);
  if (later.kind === 'abstinence' && /^ (?:now )?$/.test(gap)) return later;
  if (/^\W*(?:after|following)\b.* in $/.test(lead) && /^ (?:s?he|i) $/.test(gap)) return later;
  if (/^,? (?:when|at which (?:time|point)) /.test(gap)) return later;
  if (/^ (?:since \w* ?|of (?:\w+ )?)?$/.test(gap) && !/\b(?:for|x|since|from) ?$/.test(lead))
    return later;
  return /^\W*(?:(?:but|and|then|in|on|at|about) )*$/.test(lead) &&
    !/smok|before|prior|until/.test(gap) &&
    !/^\W*$/.test(gap)
    ? later
    : undefined;
}

/** When smoking began, changed, stopped and resumed, and how long it went on. */
export function readTiming(clause: Clause, context: TimingContext): Statement[] {
  const { amounts, measured, turns, today } = context;
  const statements = turns.length === 0 && amounts.length > 0 ? readSpan(clause) : [];
  const taken = measured.slice();
  if (statements[0]) taken.push(within(clause, statements[0].span));
  const isFree = (place: Span): boolean => !taken.some((other) => overlaps(other, place));

  let from = 0;
  for (const moment of findMoments(clause.text, amounts, today).filter(isFree)) {
    const statement = readMoment(clause, moment, from, turnFor(clause, turns, moment));
    taken.push(moment);
    if (!statement) continue;
    statements.push(statement);
    from = moment.end;
  }
  for (const written of amounts) {
    const length = isFree(written)
      ? (asLength(clause.text, written) ?? asBareYears(clause, written))
      : undefined;
    const statement = length && readLength(clause, length, turnFor(clause, turns, length), today);
    if (statement) statements.push(statement);
  }
  return statements;
}
