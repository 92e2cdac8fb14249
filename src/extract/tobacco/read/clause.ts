import { isJustNow } from '../../../text/calendar.ts';
import { findAmounts } from '../../../text/numbers.ts';
import { anyOf, words } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import type { Span } from '../../../text/span.ts';
import type { Cue, Statement } from '../facts.ts';
import { cutClause, isNeutral, type Clause } from './binding.ts';
import { frequencyOf, productOf } from './manner.ts';
import { readMeasures } from './measures.ts';
import { locate, within, wordsOf } from './piece.ts';
import { findTurns, type Turn } from './quitting.ts';
import { readCue } from './status-cues.ts';
import { readTiming } from './timing.ts';
import { INTENTION } from './vocabulary.ts';

export interface ClauseReading {
  readonly statements: readonly Statement[];
  /** A quit or relapse with no time of its own, which the next clause may give. */
  readonly undated: Turn['kind'] | undefined;
}

const LONGEST_QUOTE = 60;
const CUE_OF_TURN: Record<Turn['kind'], Cue> = {
  quit: 'quit',
  last: 'quit',
  abstinence: 'quit',
  break: 'ever',
  intent: 'implied',
  refusal: 'present',
  relapse: 'relapse',
};
const VARIED = new Gate(
  words(
    /heavier|more heavily|smoked? (?:\w+ )?more(?! than)|more (?:when|in the past|before)/,
    /cut(?:ting)? (?:down|back)|on and off|off and on|intermittently/,
  ),
  'heavi more cut _off intermit',
);
/** Most clauses give no amount or time, and this spares them the search for one. */
const MAY_HAVE_DETAIL = new Gate(
  new RegExp(
    anyOf(
      /\d|p[ac]*k|ppd|carton|da(?:y|ily)|week|month|y(?:ea)?r|decade|century/,
      /since|until|from|age|teen|now|down to|between|start|beg[au]n|smokes \w+ cig/,
    ),
  ),
  `0 1 2 3 4 5 6 7 8 9 pk ck ak ppd carton day daily week month year yr decade century since until from
  age teen now down between start began begun smokes`,
);
const LEADS_TO_GOAL = /\bto\b|\bwill\b|goal|target/;
const OTHER_THAN_A_DATE = /\b(?:smok|start|beg[au]n|for|x|after|from|until)|\bday\b/;

/** A short clause is quoted whole; a long one, just at the words that matter. */
function quote(clause: Clause, match: Span): Span {
  const whole = wordsOf(clause);
  const core = locate(clause, match);
  if (whole.end - whole.start <= LONGEST_QUOTE) {
    return { start: Math.min(whole.start, core.start), end: Math.max(whole.end, core.end) };
  }
  const rest = /^[a-z]*(?: (?:smoking|use|cigarettes|tobacco))?/.exec(clause.text.slice(match.end));
  return { start: core.start, end: core.end + (rest?.[0].length ?? 0) };
}

function toStatus(clause: Clause, cue: Cue, match: Span, fromRate = false): Statement {
  const span = quote(clause, match);
  return {
    kind: 'status',
    cue,
    fromRate,
    frequency: frequencyOf(clause),
    product: productOf(clause),
    span,
  };
}

/** The status of a clause in which no rule found one. */
function statusOfDetails(clause: Clause, details: readonly Statement[]): Statement[] {
  const rate = details.findLast((statement) => statement.kind === 'rate');
  if (!rate) {
    const isUnread = clause.named && details.length === 0;
    return isUnread ? [{ kind: 'status', cue: 'unread', span: wordsOf(clause) }] : [];
  }
  const cue = /\bused to\b/.test(clause.text)
    ? 'past'
    : (
        {
          now: 'present',
          changed: 'present',
          unsaid: 'likely',
          past: 'ever',
          average: 'ever',
        } as const
      )[rate.when];
  return [toStatus(clause, cue, within(clause, rate.span), true)];
}

/** "Advised to cut down to five a day" is no rate, but "advised, given his 30 pack-years" is a total. */
function withoutGoals(clause: Clause, details: Statement[]): Statement[] {
  const goal = details.length > 0 ? INTENTION.exec(clause.text) : null;
  if (!goal) return details;
  return details.filter(({ kind, span }) => {
    const lead = clause.text.slice(goal.index, span.start - clause.start);
    return kind === 'total' || kind === 'quit' || !LEADS_TO_GOAL.test(lead);
  });
}

function readDetails(
  clause: Clause,
  turns: readonly Turn[],
  today: string | undefined,
): Statement[] {
  if (turns.length === 0 && !MAY_HAVE_DETAIL.test(clause)) return [];
  const amounts = findAmounts(clause.text);
  const measures = readMeasures(clause, amounts);
  const measured = measures.map(({ span }) => within(clause, span));
  const times = readTiming(clause, { amounts, measured, turns, today });
  const details = times.length === 0 ? measures : [...measures, ...times];
  if (details.length > 1) details.sort((one, other) => one.span.start - other.span.start);
  return withoutGoals(clause, details);
}

/** "He quit, in March 2010": the clause after a bare verb may hold only its date. */
function datesTurnBefore({ text, follows, named }: Clause, turn: Turn['kind']): boolean {
  if (turn === 'abstinence' && !/^\W*since\b/.test(text)) return false;
  return follows && !named && !OTHER_THAN_A_DATE.test(text) && isNeutral(text);
}

function cueOf({ kind, start }: Turn, { text }: Clause, isDated: boolean): Cue {
  if (kind === 'last' && !isDated) return 'ever';
  // "Had not stopped" need not hold today.
  if (kind === 'refusal' && /\b(?:had|did)/.test(text.slice(0, start))) return 'likely';
  return CUE_OF_TURN[kind];
}

function isAmount({ kind }: Statement): boolean {
  return kind === 'rate' || kind === 'total';
}

function isPresentRate(statement: Statement): boolean {
  return statement.kind === 'rate' && (statement.when === 'now' || statement.when === 'changed');
}

function isDatedTurn({ kind }: Statement): boolean {
  return kind === 'quit' || kind === 'relapse' || kind === 'break';
}

/** `carried` is a turn that the clause before left undated. */
export function readClause(
  clause: Clause,
  carried: Turn['kind'] | undefined,
  today: string | undefined,
): ClauseReading {
  const turns = findTurns(clause);
  const firstTurn = turns[0];
  const inherits = carried && !firstTurn && datesTurnBefore(clause, carried);
  const details = readDetails(
    clause,
    inherits ? [{ kind: carried, start: 0, end: 0 }] : turns,
    today,
  );
  const isDated = details.some(isDatedTurn);

  const opening = firstTurn ? cutClause(clause, firstTurn.start) : clause;
  const match = readCue(opening, details.some(isAmount));
  const statements = match || firstTurn ? [] : statusOfDetails(clause, details);
  if (match?.cue) {
    const isOfToday = match.cue === 'likely' && details.some(isPresentRate);
    statements.push(toStatus(clause, isOfToday ? 'present' : match.cue, match));
  }
  if (!firstTurn && (match?.cue === 'never' || match?.cue === 'denial'))
    return { statements, undated: undefined };
  turns.forEach((turn) => {
    const smokedJustNow =
      turn.kind === 'last' &&
      details.some((detail) => detail.kind === 'quit' && isJustNow(detail.date?.value, today));
    statements.push(
      toStatus(clause, smokedJustNow ? 'present' : cueOf(turn, clause, isDated), turn),
    );
  });
  // "Ex-smoker, since 2012".
  const lasting = match?.cue === 'former' && details.length === 0 ? 'abstinence' : undefined;
  if (VARIED.test(clause)) statements.push({ kind: 'varied', span: wordsOf(clause) });
  statements.push(...details);
  return { statements, undated: isDated ? undefined : (turns.at(-1)?.kind ?? lasting) };
}
