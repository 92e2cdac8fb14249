import { findAmounts } from '../../../text/numbers.ts';
import { everywhere, phrase, words } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import type { Cue, Statement } from '../facts.ts';
import type { Clause } from './binding.ts';
import { readMeasures } from './measures.ts';
import { locate, wordsOf } from './piece.ts';
import { findTurns, type Turn } from './quitting.ts';
import { frequencyOf, productOf, readCue } from './status-cues.ts';
import { readTiming } from './timing.ts';
import { INTENTION } from './vocabulary.ts';

export interface ClauseReading {
  readonly statements: readonly Statement[];
  /** A quit or relapse with no time of its own, which the next clause may give. */
  readonly undated?: Turn['kind'] | undefined;
}

const LONGEST_QUOTE = 60;
const CUE_OF_TURN: Record<Turn['kind'], Cue> = {
  quit: 'quit',
  last: 'quit',
  abstinence: 'quit',
  break: 'ever',
  intent: 'implied',
  refusal: 'likely',
  relapse: 'relapse',
};
const VARIED = words(
  /heavier|more heavily|smoked? (?:\w+ )?more(?! than)|more (?:when|in the past|before)|cut(?:ting)? (?:down|back)|(?:on and off|off and on)|intermittently/,
);
/** A form's fixed choices, whose numbers are not the patient's. */
const CATEGORY = everywhere(phrase`(?:less|fewer) than 100\b|<\s*100\b`);
const MAY_TELL_TIME =
  /\d|year|month|week|decade|day|night|morning|\b(?:in|on|at|since|last|this|age|until|from|was|as)\b/;

/** A short clause is quoted whole; a long one, just at the words that matter. */
function quote(clause: Clause, match: Span): Span {
  const [whole, core] = [wordsOf(clause), locate(clause, match)];
  if (whole.end - whole.start <= LONGEST_QUOTE) {
    return { start: Math.min(whole.start, core.start), end: Math.max(whole.end, core.end) };
  }
  const rest = /^[a-z]*(?: (?:smoking|use|cigarettes|tobacco))?/.exec(clause.text.slice(match.end));
  return { start: core.start, end: core.end + (rest?.[0].length ?? 0) };
}

function cueOfAmounts(statements: readonly Statement[]): Cue | undefined {
  const rate = statements.findLast((statement) => statement.kind === 'rate');
  if (!rate) return undefined;
  if (rate.when === 'now' || rate.when === 'changed') return 'present';
  return rate.when === 'unsaid' ? 'likely' : 'ever';
}

function readAmounts(
  clause: Clause,
  turns: readonly Turn[],
  today: string | undefined,
): Statement[] {
  const amounts = findAmounts(clause.text.replace(CATEGORY, (choice) => ' '.repeat(choice.length)));
  const measures = readMeasures(clause, amounts);
  const measured = measures.map(({ span }) => ({
    start: span.start - clause.start,
    end: span.end - clause.start,
  }));
  const mayTellTime = turns.length > 0 || amounts.length > 0 || MAY_TELL_TIME.test(clause.text);
  const timing = mayTellTime ? readTiming(clause, { amounts, measured, turns, today }) : [];
  const statements = [...measures, ...timing].sort(
    (one, other) => one.span.start - other.span.start,
  );
  if (statements.length === 0) return statements;
  // "Advised to cut down to five a day" is no rate, though "advised, given his 30 pack-years" is a total.
  const goal = INTENTION.exec(clause.text);
  const isGoal = ({ kind, span }: Statement): boolean =>
    goal !== null &&
    kind !== 'total' &&
    kind !== 'quit' &&
    /\bto\b|\bwill\b|goal|target/.test(clause.text.slice(goal.index, span.start - clause.start));
  return statements.filter((statement) => !isGoal(statement));
}

/** `carried` is a turn that the clause before left undated. */
export function readClause(
  clause: Clause,
  carried: Turn['kind'] | undefined,
  today: string | undefined,
): ClauseReading {
  const turns = findTurns(clause);
  const inherited = carried && turns.length === 0 ? [{ kind: carried, start: 0, end: 0 }] : [];
  const details = readAmounts(clause, [...inherited, ...turns], today);
  const hasAmount = details.some(({ kind }) => kind === 'rate' || kind === 'total');
  const statuses: Statement[] = [];
  const say = (cue: Cue, place: Span): void => {
    const [frequency, product] = [frequencyOf(clause.text), productOf(clause.text)];
    const fromRate = !match && turns.length === 0;
    statuses.push({
      kind: 'status',
      cue,
      fromRate,
      frequency,
      product,
      span: quote(clause, place),
    });
  };

  const firstTurn = turns[0]?.start ?? clause.text.length;
  const opening = { ...clause, text: clause.text.slice(0, firstTurn) };
  const match = readCue(opening, hasAmount);
  if (match?.cue) say(match.cue, match);
  const hasQuitTime = details.some(({ kind }) => kind === 'quit');
  for (const turn of turns)
    say(turn.kind === 'last' && !hasQuitTime ? 'ever' : CUE_OF_TURN[turn.kind], turn);
  if (!match && turns.length === 0) {
    const cue =
      cueOfAmounts(details) ?? (clause.named && details.length === 0 ? 'unread' : undefined);
    const [first] = details;
    const place = first
      ? { start: first.span.start - clause.start, end: first.span.end - clause.start }
      : { start: 0, end: clause.text.length };
    if (cue) say(cue, place);
  }
  if (VARIED.test(clause.text)) statuses.push({ kind: 'varied', span: wordsOf(clause) });

  const isDenied = match?.cue === 'never' || match?.cue === 'denial';
  const kept = isDenied && turns.length === 0 ? [] : details;
  const isDated = kept.some(
    ({ kind }) => kind === 'quit' || kind === 'relapse' || kind === 'break',
  );
  return { statements: [...statuses, ...kept], undated: isDated ? undefined : turns.at(-1)?.kind };
}
